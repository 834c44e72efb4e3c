// What needs an answer or should not be missed. It lies over the page, so that no board shifts.
import { box, button, element } from "./dom.js";
import { drawInvitation, drawReach, seatChoices } from "./people.js";
import { noticeKey } from "./state.js";

const NOTICES_SHOWN = 2;
const MISSING = {
  away: "is away",
  idle: "has not moved for a long time",
  invited: "is not here yet",
};

const answer = ([label, onclick]) => button(label, onclick);

// The key tells one prompt from another with the same words, whose buttons do something else.
function prompt(key, content, answers) {
  const buttons = box("buttons", answers.map(answer));
  return element("div", { class: "prompt", "data-prompt": key }, box("words", content), buttons);
}

// Those from before the reader's last move.
export function dismissOldNotices({ live, dismissed }) {
  const { notices, log, seats } = live;
  const moved = log.findLastIndex(([seat]) => seats.includes(seat));
  notices.filter(({ at }) => at <= moved).forEach((notice) => dismissed.add(noticeKey(notice)));
}

// What came before something that the reader did is no news either.
function drawNotices({ live, dismissed, dismiss }) {
  const own = live.notices.findLastIndex(({ by }) => live.seats.includes(by[0]));
  const news = live.notices.slice(own + 1).filter((one) => !dismissed.has(noticeKey(one)));
  const lines = news.slice(-NOTICES_SHOWN).map(({ words }) => element("p", {}, words));
  const keys = news.map(noticeKey);
  return news.length > 0 && prompt(keys.join(), lines, [["OK", () => dismiss(...keys)]]);
}

function drawProposal({ live, act }) {
  const { proposal, seats, people, secrets } = live;
  if (!proposal || !seats.length) return null;
  const { id, kind } = proposal;
  const [agree, decline] = ["agree", "decline"].map((action) => () => act(action, { id }));
  if (proposal.agreed.includes(seats[0]))
    return prompt(id, `Waiting for an answer about the ${kind}.`, [["Withdraw", decline]]);
  const seen = secrets ? " What anyone has seen since stays known." : "";
  const wish =
    kind === "draw"
      ? "offers a draw."
      : `asks to take back their last move, and all after it.${seen}`;
  return prompt(id, `${people[proposal.seats[0]].name} ${wish}`, [
    ["Yes", agree],
    ["No", decline],
  ]);
}

const drawReturn = ({ live, act }) =>
  live.may.reclaim &&
  prompt("reclaim", "A bot is playing for you.", [["Take my seat back", () => act("reclaim")]]);

const isOpen = ({ token, opened, seats }) => token && !opened && seats.length > 0;

function drawInvitations(table) {
  const { live, dismissed, dismiss } = table;
  const open = live.invitations.filter((one) => isOpen(one) && !dismissed.has(one.token));
  if (!open.length || live.result) return null;
  const links = [open.map((one) => drawInvitation(table, one)), drawReach(table)];
  return prompt("links", links, [["Hide", () => dismiss(...open.map(({ token }) => token))]]);
}

function drawMissing(table) {
  const { player, people, version, invitations, seats } = table.live;
  const { name, status, mayLend } = people[player];
  const key = `missing ${player} ${version}`;
  const hasLinkOnShow = invitations.some(
    (one) => isOpen(one) && one.seats.includes(player) && !table.dismissed.has(one.token),
  );
  if (!mayLend || seats.includes(player) || hasLinkOnShow || table.dismissed.has(key)) return null;
  const wait = ["Wait", () => table.dismiss(key)];
  return prompt(key, `${name} ${MISSING[status]}.`, [wait, ...seatChoices(table, player)]);
}

export const drawPrompts = (table) =>
  [drawNotices, drawProposal, drawReturn, drawInvitations, drawMissing].map((draw) => draw(table));

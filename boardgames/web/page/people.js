// Who is at the table, the links to it, and ways to give a seat away.
import { PRESENCE } from "./badges.js";
import { offer } from "./dialogs.js";
import { box, button, drawCopyable, element } from "./dom.js";

export const drawLink = ({ publicUrl }, label, token) =>
  drawCopyable(label, `${publicUrl ?? location.origin + location.pathname}#${token}`);

export function drawInvitation(table, { seats, token }) {
  const who = seats.length ? table.live.people[seats[0]].name : "spectators";
  return drawLink(table, `Link for ${who}`, token);
}

export function offerBots({ live, act }, seat) {
  const choice = ([bot, label]) => [label, () => act("lend", { seat, bot })];
  const isOwn = live.seats.includes(seat);
  offer(
    `Which bot shall play for ${isOwn ? "you" : live.people[seat].name}?`,
    live.standIns.map(choice),
    `${isOwn ? "You" : "They"} can take the seat back at any time.`,
  );
}

function confirmNewLink({ live, act }, seat) {
  offer(
    `Make a new link for the seat of ${live.people[seat].name}?`,
    [["Make a new link", () => act("invite", { seat })]],
    "Whoever has the seat now loses it. Everyone at the table is told.",
  );
}

const confirmStop = ({ act }) =>
  offer("Stop the game for everyone?", [["Stop the game", () => act("stop")]], "Nobody wins.");

// What can be done about a seat, as pairs of a label and an action.
export function seatChoices(table, seat) {
  const { people, may, seats } = table.live;
  const { mayLend, mayInvite, status } = people[seat];
  const isMissing = !seats.includes(seat) && (mayLend || (status === "bot" && mayInvite));
  return [
    mayLend && ["Let a bot play", () => offerBots(table, seat)],
    mayInvite && ["New link", () => confirmNewLink(table, seat)],
    isMissing && may.stop && ["Stop the game", () => confirmStop(table)],
  ].filter(Boolean);
}

function drawPerson(table, { name, status, standsInFor }, seat) {
  const { seats, seatNames } = table.live;
  const bot = standsInFor ? `a bot, for ${standsInFor}` : "a bot";
  const state = seats.includes(seat) ? "you" : (PRESENCE[status] ?? bot);
  const change = () => offer(`The seat of ${name}`, seatChoices(table, seat));
  return box(
    "person",
    box(
      "who",
      element("strong", {}, name),
      element("small", {}, name === seatNames[seat] ? state : `${seatNames[seat]}, ${state}`),
    ),
    seatChoices(table, seat).length > 0 &&
      button("Change…", change, {
        "data-key": `seat ${seat} ${name}`,
        "aria-label": `Change ${name}`,
      }),
  );
}

export function drawReach({ publicUrl }) {
  const isLocal = !publicUrl && /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  const words = "Links work only on this computer. For others, serve with --host and --public-url.";
  return isLocal && element("p", { class: "muted" }, words);
}

export function drawPeople(table) {
  const { people, invitations, notices, seats } = table.live;
  const warning = "The address of this page is your seat: whoever gets it can play as you.";
  return [
    people.map((person, seat) => drawPerson(table, person, seat)),
    notices.map(({ words }) => element("p", { class: "muted" }, words)),
    invitations.map((one) => one.token && drawInvitation(table, one)),
    seats.length > 0 && element("p", { class: "muted" }, warning),
  ];
}

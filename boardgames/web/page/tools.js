// The buttons that act on the game as a whole.
import { closeDialogs, offer, showDialog, showTableRules } from "./dialogs.js";
import { box, button, element } from "./dom.js";
import { drawLink, offerBots } from "./people.js";
import { openStudy } from "./study/opening.js";
import { mayAskToNotify } from "./tab.js";

const isReviewable = ({ result, hasEngine }) => Boolean(result) && hasEngine;

const drawUndo = ({ live, act, isCovered }) =>
  live.may.undo && !isCovered && button("Undo", () => act("undo"));

// These stay in reach, beside the step buttons.
export function drawMainTools(table) {
  const { live, act, isCovered, past } = table;
  const { may } = live;
  async function rematch() {
    const answer = await act("rematch");
    if (answer) location.hash = answer.token;
  }
  return [
    may.hint && !isCovered && button("Hint", () => table.hint(), { disabled: Boolean(past) }),
    !isReviewable(live) && drawUndo(table),
    may["take-back"] && button("Take back?", () => act("propose", { kind: "take-back" })),
    isReviewable(live) && button("Review", () => openStudy({ link: table.token }, "review")),
    may.rematch &&
      button(live.rematchWaits ? "Join the rematch" : "Rematch", rematch, { class: "primary" }),
  ];
}

function confirmResignation(table) {
  const { viewer: seat, people, seats } = table.live;
  const mayLeave = people[seat].mayLend;
  offer(
    seats.length > 1 ? `Resign for ${people[seat].name}?` : "Resign this game?",
    [
      ["Resign", () => table.act("resign", { seat })],
      ...(mayLeave ? [["Leave, and let a bot play for me", () => offerBots(table, seat)]] : []),
    ],
    mayLeave && people.length > 2 && "Resigning ends the game for everyone.",
  );
}

function showOwnLink(table) {
  showDialog(
    "Change device",
    element("h2", {}, "Go on with another device"),
    element("p", {}, "Open this link there. It is your seat, so send it to nobody but yourself."),
    drawLink(table, "Your own link", table.token),
    box("answers", button("Close", closeDialogs)),
  );
}

export function drawOtherTools(table) {
  const { live, act, path, hasOthers } = table;
  const { may, seats, formats } = live;
  function download(format) {
    const href = `api/${path}/record?format=${encodeURIComponent(format)}`;
    return element("a", { class: "button", href, download: true }, `Save ${format}`);
  }
  const askToNotify = () => Notification.requestPermission().then(() => table.onChange(false));
  return [
    button("Rules", () => showTableRules(table)),
    may.study && !isReviewable(live) && button("Analyze", () => openStudy({ link: table.token })),
    isReviewable(live) && drawUndo(table),
    may.draw && button("Offer a draw", () => act("propose", { kind: "draw" })),
    may.resign && button("Resign", () => confirmResignation(table)),
    seats.length > 0 && button("Change device", () => showOwnLink(table)),
    may.resign && hasOthers && mayAskToNotify() && button("Notify me", askToNotify),
    formats.map(download),
  ];
}

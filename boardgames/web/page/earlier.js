// The list of the games that this browser has opened.
import { ask } from "./api.js";
import { offer } from "./dialogs.js";
import { button, counted, dated, element } from "./dom.js";

const deletion = (token, then) => [
  "Delete it for everyone",
  () => ask(`links/${token}/delete`, {}).then(then),
];

export const confirmDelete = (token, then) => offer("Delete this game?", [deletion(token, then)]);

function progress({ isBroken, over, result, player, seats, names }) {
  if (isBroken) return "Cannot be opened";
  if (over) return result;
  if (player === null) return "Not finished";
  return seats.length === 1 && seats[0] === player ? "Your turn" : `${names[player]} to move`;
}

function drawRow(table) {
  const { token, role, over, seats, title, names, unusualRules } = table;
  const when = dated(table.changed);
  const verb = over ? "Review" : seats.length ? "Resume" : "Watch";
  const drop = () => row.remove();
  const remove = () =>
    offer(
      `Remove this game of ${title}?`,
      [
        ["Remove it from my list", () => ask(`links/${token}/forget`, {}).then(drop)],
        ...(role === "me" ? [deletion(token, drop)] : []),
      ],
      "If it is only off your list, its link still opens it.",
    );
  const link = element(
    "a",
    { href: `#${token}` },
    element("strong", {}, `${verb} ${title}`),
    element("span", { class: !over && seats.includes(table.player) && "urgent" }, progress(table)),
    element("small", {}, unusualRules.map(({ brief }) => brief).join(" ")),
    element(
      "small",
      {},
      [names.filter(Boolean).join(", "), counted(table.moves, "move"), when]
        .filter(Boolean)
        .join(" · "),
    ),
  );
  const row = element("li", {}, link, button("Remove", remove, { class: "quiet" }));
  return row;
}

export function drawEarlierGames(tables) {
  const list = tables.length
    ? element("ul", { class: "earlier" }, tables.map(drawRow))
    : element("p", { class: "muted" }, "Games that you open in this browser appear here.");
  return element("section", { class: "panel" }, element("h2", {}, "Earlier games"), list);
}

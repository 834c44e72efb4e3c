// The lines above the game: what is going on, who the reader is, and a hint.
import { showTableRules } from "./dialogs.js";
import { box, button, capitalized, element, listed, sentence } from "./dom.js";
import { forScript } from "./stage.js";

export const SUPPLIED_DEAL = "The host supplied the deal.";

// On a phone this takes the place of the page's header.
export const drawTopBar = (status) =>
  box("top-bar", document.querySelector("header a").cloneNode(true), status);

function lookingBack({ at, log, captions }, total) {
  if (!at) return "At the start";
  const [name, place] = captions[at - 1];
  return place ? `Move ${place[0]}, ${name}: ${log[at - 1][1]}` : `After move ${at} of ${total}`;
}

export function turnInWords({ result, names, player, moves, bots, seats }) {
  if (result) return result;
  if (moves.length) return seats.length > 1 ? `${names[player]} to move` : "Your turn";
  return bots[player] ? `${names[player]} is thinking…` : `Waiting for ${names[player]}`;
}

export function headline({ trouble, waiting, past, live }) {
  if (trouble) return `${sentence(trouble)} Trying again…`;
  return waiting ?? (past ? lookingBack(past, live.log.length) : turnInWords(live));
}

function seatInWords({ seats, people, seatNames }) {
  if (!seats.length) return "You are watching.";
  if (seats.length > 1)
    return `This screen is for ${listed(seats.map((seat) => people[seat].name))}.`;
  const [{ name }, side] = [people[seats[0]], seatNames[seats[0]]];
  return name === side ? `You are ${side}.` : `You are ${name} (${side}).`;
}

const hinted = ({ shown, local }) => shown.moves.find((move) => move.text === local.hint);

function drawHint(table, script, move) {
  const words =
    (!move.added && script.hintInWords?.(move, forScript(table.shown))) ||
    `Play “${capitalized(move.text)}”.`;
  return element(
    "p",
    { class: "hint", role: "status" },
    element("span", {}, `Hint: ${words}`),
    button("Play it", () => table.play(hinted(table))),
  );
}

export function drawInfo(table, script) {
  const move = !table.isCovered && hinted(table);
  if (move) return drawHint(table, script, move);
  const { isSupplied, role, unusualRules } = table.live;
  const rules = unusualRules.map(({ brief }) => brief).join(" ");
  return element(
    "p",
    {},
    seatInWords(table.live),
    isSupplied && (table.hasOthers || role !== "me") && ` ${SUPPLIED_DEAL}`,
    rules && [" ", element("a", { href: "#", onclick: (event) => onRules(event, table) }, rules)],
  );
}

function onRules(event, table) {
  event.preventDefault();
  return showTableRules(table);
}

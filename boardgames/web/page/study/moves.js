// The moves of a game, with its comments and branches among them.
import { box, element } from "../dom.js";
import { moveAt } from "./places.js";

const keyOf = ({ path, at }) => [...path, at].join("-");

function drawMove(study, place, isAfterBreak) {
  const { text, words, number, isSecond, marks } = moveAt(study.chapter.tree, place);
  const attributes = {
    class: [words && "wide", marks.includes("?") && "marked"],
    "data-key": keyOf(place),
    onclick: () => study.jumpTo(place),
  };
  const shownNumber = number && (!isSecond || isAfterBreak) && element("small", {}, number);
  return element("button", attributes, shownNumber, (words || text) + marks);
}

// A branch stands after the move that it replaces.
function drawLine(study, line, path) {
  const byPlace = Map.groupBy(line.branches.entries(), ([, branch]) => branch.at);
  const branches = (at) =>
    (byPlace.get(at) ?? []).map(([index, one]) =>
      box("branch", drawLine(study, one, [...path, index])),
    );
  const comments = (at) => (line.notes[at]?.comments ?? []).map((text) => element("q", {}, text));
  let isAfterBreak = true;
  const parts = line.moves.map((_, before) => {
    const move = drawMove(study, { path, at: before + 1 }, isAfterBreak);
    const remarks = [...comments(before + 1), ...branches(before)];
    isAfterBreak = remarks.length > 0;
    return [move, remarks];
  });
  return [comments(0), parts, branches(line.moves.length)];
}

export function drawMoves(study) {
  const { tree } = study.chapter;
  const isEmpty = !tree.moves.length && !tree.branches.length;
  const advice = element("p", { class: "muted" }, "Make a move on the board to start a branch.");
  return [drawLine(study, tree, []), isEmpty && advice];
}

export function markCurrent(list, place) {
  const current = list.querySelector(`[data-key="${keyOf(place)}"]`);
  if (current?.hasAttribute("aria-current")) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}

// The first seat's chance through the game. A press goes to that move, or to a mistake near it.
import { element } from "../dom.js";
import { mainAt, moveAt, onMainLine } from "./places.js";

const SNAP_PIXELS = 14;

export function drawGraph(study) {
  const { chapter, place, position } = study;
  const { review, tree } = chapter;
  if (!review || study.practice) return null;
  const { chances } = review;
  const last = chances.length - 1;
  const [x, y] = [(at) => `${(100 * at) / last}%`, (at) => `${100 - 100 * chances[at]}%`];
  const outline = ["0 100%", ...chances.map((_, at) => `${x(at)} ${y(at)}`), "100% 100%"];

  function onclick({ clientX, currentTarget, target }) {
    if (target.closest("button")) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    const exact = Math.min(Math.max((clientX - left) / width, 0), 1) * last;
    const distance = (at) => (Math.abs(at - exact) * width) / last;
    const [nearest] = study.mistakes.toSorted((a, b) => distance(a) - distance(b));
    study.goTo(onMainLine(distance(nearest) < SNAP_PIXELS ? nearest : Math.round(exact)));
  }

  function drawMistake({ at, mark, seat }) {
    const { number, text } = moveAt(tree, onMainLine(at + 1));
    const label = `${number ?? `${position.seatNames[seat]}:`} ${text}${mark}`;
    return element("button", {
      class: ["dot", mark.length > 1 && "blunder"],
      style: { left: x(at + 1), top: y(at + 1) },
      title: label,
      "aria-label": `Mistake ${label}`,
      "data-key": at,
      onclick: () => study.goTo(onMainLine(at + 1)),
    });
  }

  const area = element("div", { class: "area", style: { "clip-path": `polygon(${outline})` } });
  const now = element("i", { class: "now", style: { left: x(mainAt(tree, place)) } });
  const label = `${position.seatNames[0]}'s chance`;
  const attributes = { class: "graph", role: "group", "aria-label": label, title: label, onclick };
  return element("div", attributes, area, now, review.mistakes.map(drawMistake));
}

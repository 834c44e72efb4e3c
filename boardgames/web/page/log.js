// The list of moves, and the buttons that step through it.
import { box, button, element } from "./dom.js";

const inWords = ([, text, words], [name]) => words || `${name} played ${text}.`;

// The viewer's last move and all since, for a table that does not show them in its own way.
export function drawRecentMoves({ log, captions, since, at }) {
  const line = (entry, index) => element("li", {}, inWords(entry, captions[since + index]));
  return element("ul", { class: "recent" }, log.slice(since, at).map(line));
}

export function drawLog(table) {
  const { log, captions } = table.live;
  return log.map(([, text, words], index) => {
    const [name, place] = captions[index];
    const [number, column] = place ?? [index + 1, 0];
    const startsRow = !place || !index || column <= captions[index - 1][1]?.[1];
    const attributes = {
      "data-key": index,
      title: name,
      "aria-current": index + 1 === table.shown.at && "step",
      onclick: () => table.goTo(index + 1),
    };
    const isPaired = place && !words;
    return element(
      "li",
      { class: isPaired ? `column-${column}` : "wide", "data-number": startsRow && `${number}.` },
      element(
        "button",
        attributes,
        !isPaired && !words && element("small", {}, `${name}: `),
        element("span", { class: "move" }, words || text),
      ),
    );
  });
}

export function scrollToCurrent(log) {
  const current = log.querySelector("li:has([aria-current])");
  log.scrollTop = current ? current.offsetTop - log.clientHeight / 2 : 0;
}

export function drawSteps(mayGoBack, mayGoOn, stepBy) {
  const step = (label, name, moves, disabled) =>
    button(label, () => stepBy(moves), { "aria-label": name, title: name, disabled });
  return box(
    "steps",
    step("«", "First move", -Infinity, !mayGoBack),
    step("‹", "Back", -1, !mayGoBack),
    step("›", "Forward", 1, !mayGoOn),
    step("»", "Latest move", Infinity, !mayGoOn),
  );
}

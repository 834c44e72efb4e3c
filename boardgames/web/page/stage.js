// The position, as the game's own script draws it, with what a variant adds.
import { box, button, capitalized, element } from "./dom.js";
import { drawRecentMoves } from "./log.js";

export async function loadScript(game) {
  const name = encodeURIComponent(game);
  const href = `tables/${name}.css`;
  const styled = new Promise((done) => {
    if (document.querySelector(`link[href="${href}"]`)) return done();
    document.head.append(element("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
  const script = import(`./tables/${name}.js`).catch(() => {
    throw new Error("The game's script could not be loaded.");
  });
  return (await Promise.all([script, styled]))[0];
}

// The arrow keys step through the game. Any other may be a shortcut, of the script's or of `others`.
export const onStageKey = (stage, stepBy, others) => (event) => {
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (isTaken || event.target.closest("input, select, dialog")) return;
  const moves = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  if (moves) stepBy(moves);
  else if (others?.[event.key]) others[event.key]();
  else if (!event.repeat)
    stage.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`)?.click();
};

// Under a variant the script is the base game's, so it gets that game's seats and moves.
export function forScript(snapshot) {
  if (!snapshot.base) return snapshot;
  const moves = snapshot.moves.filter((move) => !move.added);
  return { ...snapshot, ...snapshot.base, moves, isVariant: true };
}

function drawCover(table) {
  const { names, viewer } = table.live;
  const uncover = () => ((table.uncovered = viewer), table.render());
  return box(
    "cover",
    element("p", {}, `Pass the screen to ${names[viewer]}.`),
    button(`Show the hand of ${names[viewer]}`, uncover, { class: "primary" }),
    drawRecentMoves(table.live),
  );
}

function drawAdditions({ shown, local, play }) {
  const offer = (move) =>
    button(capitalized(move.text), () => play(move), {
      class: ["lit", move.text === local.hint && "hinted"],
      "data-key": `added ${move.text}`,
    });
  const added = shown.moves.filter((move) => move.added);
  return box(
    "additions",
    added.length > 0 && box("buttons", added.map(offer)),
    shown.notes.map((note) => element("p", {}, note)),
  );
}

export function drawStage(table, script, badges) {
  const { shown, local, settings, play, refuse, explain, advise, change, render } = table;
  let hasPlacedBadges = false;
  function seatBadge(side) {
    hasPlacedBadges = true;
    return badges.of(shown.sides?.indexOf(side) ?? side);
  }
  const actions = { local, settings, play, refuse, explain, advise, change, render, seatBadge };
  const sheet = script.drawSheet?.(forScript(shown), actions);
  if (sheet) table.uncovered = null; // All at one screen may have gathered round it.
  const drawPosition = () => [
    script.draw(forScript(shown), actions),
    shown.base && drawAdditions(table),
  ];
  const parts = sheet || (table.isCovered ? drawCover(table) : drawPosition());
  return [!hasPlacedBadges && badges.drawStrip(), parts];
}

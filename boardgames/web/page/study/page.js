// The analysis board: the game's own drawing, and around it the engine, the graph and the moves.
import { showRules } from "../dialogs.js";
import { box, button, element, fill, update } from "../dom.js";
import { drawSteps } from "../log.js";
import { drawStage, loadScript, onStageKey } from "../stage.js";
import { drawTopBar } from "../status.js";
import { drawCard } from "./card.js";
import { editComment, offerGame } from "./edits.js";
import { drawBar, drawLines } from "./engine.js";
import { drawGraph } from "./graph.js";
import { drawMoves, markCurrent } from "./moves.js";
import { moveAt } from "./places.js";
import { offerPractice, practicePuzzles, startPractice } from "./practice.js";
import { showShare } from "./share.js";
import { StudyState } from "./state.js";

const NO_BADGES = { of: () => null, drawStrip: () => null };

function headline({ practice, position, chapter, place }) {
  if (practice) return practice.heading;
  if (position.result) return position.result;
  if (!place.at) return `${position.seatNames[position.player]} to move`;
  const { number, text, marks } = moveAt(chapter.tree, place);
  return `${place.path.length ? "Branch: " : ""}${number ?? `${position.at}.`} ${text}${marks}`;
}

function drawMainTools(study) {
  const { chapter, place, progress, practice, mistakes } = study;
  if (practice) return practice.drawTools();
  const mayReview = chapter.hasEngine && chapter.tree.moves.length > 0 && !chapter.review;
  return [
    drawSteps(place.at > 0, !study.isAtEnd, (moves) => study.stepBy(moves)),
    mayReview &&
      button("Review", () => study.review(), { class: "primary", disabled: Boolean(progress) }),
    mistakes.length > 0 && button("Next mistake", () => study.goToMistake(1)),
  ];
}

function drawOtherTools(study) {
  const { chapter, position, path } = study;
  const rules = `api/${path}/rules?place=${encodeURIComponent(`{"chapter":${chapter.number}}`)}`;
  return [
    button("Comment", () => editComment(study)),
    button("Play from here", () => offerGame(study), { disabled: !position.moves.length }),
    chapter.hasEngine && button("Practice", () => offerPractice(study)),
    button("Share", () => showShare(study)),
    button("Rules", () => showRules(rules)),
  ];
}

function drawChapters(study) {
  const { titles, number, unusualRules } = study.chapter;
  const option = (title, index) =>
    element("option", { selected: index === number }, `${index + 1}. ${title}`);
  const onchange = ({ target }) => study.openChapter(target.selectedIndex);
  return [
    titles.length > 1 &&
      element("select", { "aria-label": "Game", "data-key": "game", onchange }, titles.map(option)),
    unusualRules.length > 0 &&
      element("small", {}, unusualRules.map(({ brief }) => brief).join(" ")),
  ];
}

// `wish` is "review" or "puzzles", to begin with that.
export async function showStudy(main, token, wish, signal) {
  const status = element("h1", { class: "status", "aria-live": "polite" });
  const stage = element("section", { class: "stage", tabindex: -1 });
  const card = element("div", { "aria-live": "polite" });
  const names = ["evaluation", "tools", "buttons", "chapters", "engine", "chart", "tree"];
  const [bar, tools, otherTools, chapters, lines, graph, moves] = names.map((name) => box(name));
  const heading = element("h2", {}, "Moves");
  const aside = element("aside", { class: "panel" }, chapters, otherTools, lines, heading, moves);
  const scripts = new Map();
  let drawnTree;

  // The games of one file may be of different kinds.
  async function fetchScript(name) {
    scripts.set(name, null).set(name, await loadScript(name));
    render(true);
  }

  function render(isNewPosition) {
    const { chapter, practice, place } = study;
    const script = scripts.get(chapter.script);
    if (signal.aborted || script === null) return;
    if (!script) return fetchScript(chapter.script);
    document.title = `${chapter.titles[chapter.number]} · ${chapter.title}`;
    main.dataset.version = [chapter.number, ...place.path, place.at, study.shown.at].join("-");
    aside.hidden = Boolean(practice);
    const { number, titles } = chapter;
    const which = titles.length > 1 && !practice && `${number + 1}/${titles.length} · `;
    update(status, which, headline(study));
    update(bar, practice ? element("p", { class: "task" }, practice.task) : drawBar(study));
    // A sheet would stop the stepping at each round's end.
    if (isNewPosition) fill(stage, drawStage(study, { draw: script.draw }, NO_BADGES));
    if (chapter.tree !== drawnTree) fill(moves, drawMoves(study));
    drawnTree = chapter.tree;
    markCurrent(moves, place);
    // Buttons that look the same may lead elsewhere in another position.
    const redraw = isNewPosition ? fill : update;
    redraw(card, drawCard(study));
    redraw(graph, drawGraph(study));
    update(tools, drawMainTools(study));
    update(otherTools, drawOtherTools(study));
    update(chapters, drawChapters(study));
    update(lines, drawLines(study));
  }

  const study = new StudyState(token, signal, render);
  await study.open();
  scripts.set(study.chapter.script, await loadScript(study.chapter.script));
  if (signal.aborted) return;
  const dock = box("dock", card, graph, tools);
  fill(main, box("table study", box("play", drawTopBar(status), bar, stage, dock), aside));
  scrollTo(0, 0);
  render(true);
  const steps = (count) => study.practice || study.stepBy(count);
  const jump = (direction) => () => study.practice || study.goToMistake(direction);
  addEventListener("keydown", onStageKey(stage, steps, { "[": jump(-1), "]": jump(1) }), {
    signal,
  });
  function followHistory() {
    if (!location.hash.startsWith(`#study/${token}`)) return;
    if (!history.state?.plan) study.practice?.close();
    else if (!study.practice) startPractice(study, history.state.plan);
  }
  addEventListener("popstate", followHistory, { signal });
  history.replaceState(history.state, "", `#study/${token}`); // A wish is for the first visit.
  followHistory();
  if (wish === "puzzles") practicePuzzles(study);
  const { hasEngine, review, tree } = study.chapter;
  const isWanted = wish === "review" || history.state?.isReviewing;
  if (isWanted && hasEngine && tree.moves.length && !review) study.review();
}

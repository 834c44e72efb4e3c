// What there is to say about the place on show. It stays in sight, above the step buttons.
import { box, button, counted, element } from "../dom.js";
import {
  branchesAt,
  continuations,
  isSame,
  lineAt,
  mainAt,
  moveAt,
  noteAt,
  onMainLine,
  step,
} from "./places.js";
import { ownMistakes, practiceMistakes, startPractice } from "./practice.js";
import { confirmCut } from "./edits.js";

function card(words, buttons, kind) {
  const parts = [
    words.length > 0 &&
      box(
        "words",
        words.map((one) => element("p", {}, one)),
      ),
    buttons.some(Boolean) && box("buttons", buttons),
  ];
  return parts.some(Boolean) && box(["remarks", kind], parts);
}

function drawProgress({ done, total }) {
  const bar = element("progress", { value: done, max: total, "aria-label": "Review" });
  return card([`Reviewing the game: ${Math.max(done - 1, 0)} of ${total - 1} plies`, bar], []);
}

function drawSummary(study) {
  const [own, { ownSeats, review }] = [ownMistakes(study), study.chapter];
  const whose = ownSeats.length === 1 ? " of yours" : "";
  const found = own.length ? counted(own.length, "mistake") : "no mistake";
  const retry = () => practiceMistakes(study, own);
  const show = () => study.goTo(onMainLine((own[0] ?? review.mistakes[0]).at + 1));
  return card(
    [`The review found ${found}${whose}.`],
    [
      own.length > 0 && button("Try again", retry, { class: "primary" }),
      review.mistakes.length > 0 && button("Show the first", show),
    ],
  );
}

function drawPlace(study) {
  const { chapter, place, pausedPlan } = study;
  const { tree, review } = chapter;
  const isInBranch = place.path.length > 0;
  const mistake = !isInBranch && review?.mistakes.find(({ at }) => at + 1 === place.at);
  const others = place.at
    ? continuations(tree, step(tree, place, -1)).filter((one) => !isSame(one, place))
    : [];

  // The better move is not named, so that it can still be tried for.
  function choice(target, isInstead) {
    const { number, text } = moveAt(tree, target);
    const name = [isInstead && "or", number, text].filter(Boolean).join(" ");
    const role = isInstead
      ? mistake?.better === text && "Better line"
      : mistake?.reply === text && "Punishment";
    return button(role || name, () => study.goTo(target));
  }

  const opening = isInBranch && place.at === 1 && lineAt(tree, place.path).notes[0]?.comments;
  const leave = () => study.goTo(onMainLine(mainAt(tree, place)));
  return card(
    [...(opening || []), ...noteAt(tree, place).comments],
    [
      mistake &&
        button("Try again", () => practiceMistakes(study, [mistake]), { class: "primary" }),
      pausedPlan && button("Back to practice", () => startPractice(study, pausedPlan)),
      others.map((one) => choice(one, true)),
      branchesAt(tree, place).map((one) => choice(one, false)),
      isInBranch && button("Back to the game", leave),
      isInBranch && button("Delete", () => confirmCut(study)),
    ].flat(),
    mistake && "mistake",
  );
}

export function drawCard(study) {
  const { practice, progress, showsSummary } = study;
  if (practice) return card([practice.words].filter(Boolean), [], practice.verdict);
  if (progress) return drawProgress(progress);
  return showsSummary ? drawSummary(study) : drawPlace(study);
}

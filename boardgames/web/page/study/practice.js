// Exercises: the mistakes of a review, or the forced wins of a study. The server judges each try.
import { offer } from "../dialogs.js";
import { button, counted } from "../dom.js";
import { onMainLine } from "./places.js";
import { remember } from "./state.js";

class Practice {
  position = null;
  task = "";
  words = "";
  verdict = null; // "right" or "wrong", for the last try.
  #study;
  #exercises; // Yields each with its `chapter`, `heading` and `plan`, and words about its search.
  #plan;
  #exercise = null;
  #isBusy = false;
  #isDone = false;
  #isOver = false;
  #answer = null;
  #tally = { solved: 0, set: 0 };

  // `plan` is what is left to do: `mistakes` from an `index`, or the puzzles from a place.
  constructor(study, plan) {
    const exercises = plan.mistakes ? mistakesIn(plan) : puzzlesIn(study, plan);
    [this.#study, this.#exercises, this.#plan, this.heading] = [study, exercises, plan, "Practice"];
    study.practice = this;
    this.position = { ...study.position, moves: [], valuedMoves: [], may: {} };
    study.render();
    scrollTo(0, 0);
    this.#next();
  }

  get address() {
    return this.#exercise;
  }

  // One request at a time. Its words stay until `work` replaces them.
  async #while(words, work) {
    if (this.#isBusy) return;
    Object.assign(this, { words, verdict: null });
    this.#isBusy = true;
    this.#study.onChange(false);
    try {
      await work();
    } catch (error) {
      this.words = "";
      throw error;
    } finally {
      this.#isBusy = false;
      if (this.#isActive) this.#study.render();
    }
  }

  get #isActive() {
    return this.#study.practice === this && !this.#study.signal.aborted;
  }

  #show(position, words, hint) {
    if (!this.#isActive) return;
    Object.assign(this, { position: this.#isDone ? { ...position, moves: [] } : position, words });
    this.#study.local = { hint };
  }

  #next = () =>
    this.#while("One moment…", async () => {
      const study = this.#study;
      this.#exercise = null;
      while (this.#isActive) {
        const { value, done } = await this.#exercises.next();
        if (done) return this.#finish(value);
        if (typeof value !== "string") return this.#set(value);
        this.words = value;
        study.onChange(false);
      }
    });

  async #set({ heading, plan, ...exercise }) {
    const study = this.#study;
    const { task, position } = await study.send("exercise", exercise);
    if (exercise.chapter !== study.chapter.number) await study.openChapter(exercise.chapter);
    [this.#exercise, this.#isDone, this.#answer] = [{ ...exercise, moves: [] }, false, null];
    this.#tally.set++;
    this.#plan = plan;
    if (this.#isActive) remember({ plan });
    Object.assign(this, { heading, task });
    this.#show(position, "");
  }

  #finish(remark) {
    const { solved, set } = this.#tally;
    [this.#isOver, this.#isDone, this.heading, this.task] = [true, true, "Practice", ""];
    const tally = set > 0 && `You solved ${solved} of ${set}.`;
    this.#show(this.position, [tally, remark].filter(Boolean).join(" "));
  }

  attempt = (move) =>
    this.#while(`Checking ${move.text}…`, async () => {
      const answer = await this.#study.think("attempt", { ...this.#exercise, move: move.text });
      this.#exercise.moves.push(...answer.moves);
      this.#isDone = answer.isDone;
      this.#tally.solved += answer.isDone && !this.#answer;
      this.verdict = answer.isRight ? "right" : "wrong";
      this.#show(answer.position, answer.words + (answer.isRight ? "" : " Try again."));
    });

  // The first move is marked on the board, to be played.
  #showAnswer = () =>
    this.#while("Working it out…", async () => {
      this.#answer = await this.#study.think("answer", this.#exercise);
      this.#show(this.position, `The answer: ${this.#answer.text}`, this.#answer.moves[0]);
    });

  close = () => {
    const study = this.#study;
    const pausedPlan = this.#isOver ? null : this.#plan;
    Object.assign(study, { practice: null, pausedPlan, local: {}, showsSummary: false });
    study.render();
    study.goTo(this.#exercise ? onMainLine(this.#exercise.at) : study.place);
  };

  drawTools() {
    const [disabled, isOpen] = [this.#isBusy, this.#exercise && !this.#isDone];
    return [
      button("Analysis board", () => history.back(), { class: this.#isOver && "primary" }),
      isOpen && button("Answer", this.#showAnswer, { disabled }),
      !this.#isOver &&
        button(isOpen ? "Skip" : "Next", this.#next, { disabled, class: !isOpen && "primary" }),
    ];
  }
}

export function ownMistakes({ chapter: { review, ownSeats } }) {
  return review.mistakes.filter(({ seat }) => !ownSeats.length || ownSeats.includes(seat));
}

// It has an entry in the browser's history, so that Back leads to the board.
export function startPractice(study, plan) {
  if (!history.state?.plan) history.pushState({ ...history.state, plan }, "");
  new Practice(study, plan);
}

export const practiceMistakes = (study, mistakes) =>
  startPractice(study, { chapter: study.chapter.number, mistakes, index: 0 });

export const practicePuzzles = (study) => startPractice(study, { chapter: 0, at: 0, found: 0 });

function* mistakesIn({ chapter, mistakes, index: first }) {
  for (let index = first; index < mistakes.length; index++) {
    const { at, win_in, mistake } = mistakes[index];
    const heading =
      mistakes.length > 1 ? `Mistake ${index + 1} of ${mistakes.length}` : "Try again";
    yield { chapter, at, win_in, mistake, heading, plan: { chapter, mistakes, index } };
  }
}

async function* puzzlesIn(study, { chapter, at, found }) {
  const { titles, goal } = study.chapter;
  let without = 0;
  for (; chapter < titles.length; chapter++, at = 0) {
    const [before, game] = [found, `game ${chapter + 1} of ${titles.length}`];
    while (at !== null) {
      yield `Looking for a forced ${goal} in ${game}…`;
      const { exercise, next } = await study.think("puzzle", { chapter, at });
      if (exercise) {
        const plan = { chapter, at: exercise.at, found };
        const heading = `Puzzle ${++found}${titles.length > 1 ? `, in ${game}` : ""}`;
        yield { ...exercise, chapter, heading, plan };
      }
      at = next;
    }
    without += found === before;
  }
  const lack = `In a game, a puzzle needs a forced ${goal} of three plies or more.`;
  if (!found) return `No puzzle was found. ${lack}`;
  return without > 0 && `No puzzle was found in ${counted(without, "other game")}.`;
}

export function offerPractice(study) {
  const { review, goal, titles } = study.chapter;
  const bySeat = study.position.names.map((name, seat) => [
    name,
    review?.mistakes.filter((one) => one.seat === seat) ?? [],
  ]);
  const retries = bySeat
    .filter(([, mistakes]) => mistakes.length)
    .map(([name, mistakes]) => [
      `Try again: ${counted(mistakes.length, "mistake")} of ${name}`,
      () => practiceMistakes(study, mistakes),
    ]);
  const where = titles.length > 1 ? `all ${titles.length} games` : "this game";
  offer("Practice", [
    ...retries,
    [`Puzzles: forced ${goal}s in ${where}`, () => practicePuzzles(study)],
  ]);
}

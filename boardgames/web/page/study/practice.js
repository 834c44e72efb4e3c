// Exercises: the mistakes of a review, or the forced wins of a study. The server judges each try.
import { offer } from "../dialogs.js";
import { button, counted } from "../dom.js";
import { onMainLine } from "./places.js";

class Practice {
  position = null;
  task = "";
  words = "";
  verdict = null; // "right" or "wrong", for the last try.
  #study;
  #exercises;
  #exercise = null;
  #isBusy = false;
  #isDone = false;
  #isOver = false;
  #answer = null;
  #tally = { solved: 0, set: 0 };

  // `exercises` yields each with its `chapter` and `heading`, and words about its search.
  constructor(study, exercises) {
    [this.#study, this.#exercises, this.heading] = [study, exercises, "Practice"];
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

  async #set({ heading, ...exercise }) {
    const study = this.#study;
    const { task, position } = await study.send("exercise", exercise);
    if (exercise.chapter !== study.chapter.number) await study.openChapter(exercise.chapter);
    [this.#exercise, this.#isDone, this.#answer] = [{ ...exercise, moves: [] }, false, null];
    this.#tally.set++;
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

  #close = () => {
    const study = this.#study;
    Object.assign(study, { practice: null, local: {}, showsSummary: false });
    study.render();
    study.goTo(this.#exercise ? onMainLine(this.#exercise.at) : study.place);
  };

  drawTools() {
    const [disabled, isOpen] = [this.#isBusy, this.#exercise && !this.#isDone];
    return [
      button("Analysis board", this.#close, { class: this.#isOver && "primary" }),
      isOpen && button("Answer", this.#showAnswer, { disabled }),
      !this.#isOver &&
        button(isOpen ? "Skip" : "Next", this.#next, { disabled, class: !isOpen && "primary" }),
    ];
  }
}

export function ownMistakes({ chapter: { review, ownSeats } }) {
  return review.mistakes.filter(({ seat }) => !ownSeats.length || ownSeats.includes(seat));
}

export function practiceMistakes(study, mistakes) {
  const exercises = mistakes.map(({ at, win_in, mistake }, index) => ({
    chapter: study.chapter.number,
    heading: mistakes.length > 1 ? `Mistake ${index + 1} of ${mistakes.length}` : "Try again",
    ...{ at, win_in, mistake },
  }));
  new Practice(study, exercises.values());
}

async function* puzzlesOf(study) {
  const { titles, goal } = study.chapter;
  let [found, without] = [0, 0];
  for (let chapter = 0; chapter < titles.length; chapter++) {
    const before = found;
    for (let at = 0; at !== null;) {
      yield `Looking for a forced ${goal} in game ${chapter + 1} of ${titles.length}…`;
      const { exercise, next } = await study.think("puzzle", { chapter, at });
      if (exercise) yield { ...exercise, chapter, heading: `Puzzle ${++found}` };
      at = next;
    }
    without += found === before;
  }
  if (!found) return `No forced ${goal} was found.`;
  return without > 0 && `No forced ${goal} was found in ${counted(without, "other game")}.`;
}

export const practicePuzzles = (study) => new Practice(study, puzzlesOf(study));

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

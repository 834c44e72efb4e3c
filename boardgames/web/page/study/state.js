// What a page knows of its study, and the requests that it makes about it.
import { ask } from "../api.js";
import { notify } from "../dom.js";
import { markSent } from "../presses.js";
import { Engine } from "./engine.js";
import { isSame, mainAt, onMainLine, step } from "./places.js";

// The server gives the engine 30 seconds, which may follow those of another study.
const SECONDS_FOR_THE_ENGINE = 65;

// Kept with the tab, so that a reload goes on where it was.
export function remember(facts) {
  try {
    history.replaceState({ ...history.state, ...facts }, "");
  } catch {
    // Browsers limit how often, which a held arrow key can reach.
  }
}

export class StudyState {
  local = {}; // What the reader has begun in the position on show, such as a lifted stack.
  settings = { values: true }; // What the game's script keeps while the page is open.
  progress = null; // Of a review that is under way.
  showsSummary = false;
  practice = null;
  pausedPlan = null; // Of the practice that was left for the board.
  engine = new Engine(this);
  #wanted = null;
  #requests = Promise.resolve();

  // `onChange` is told whether the position must be drawn again.
  constructor(token, signal, onChange) {
    Object.assign(this, { token, signal, onChange, path: `studies/${token}` });
  }

  get shown() {
    return this.practice?.position ?? this.position;
  }

  // What names a place to the server.
  address(place = this.place) {
    const { number: chapter, revision, deletions } = this.chapter;
    return { chapter, revision, deletions, ...place };
  }

  send = (action, message) => ask(`${this.path}/${action}`, message);
  think = (action, message) => ask(`${this.path}/${action}`, message, SECONDS_FOR_THE_ENGINE);
  render = () => this.onChange(true);
  change = (changes) => (Object.assign(this.local, changes), this.render());

  #receive({ chapter, position, path, at }) {
    const isOtherPlace = !this.place || !isSame(this.place, { path, at });
    const isNew = isOtherPlace || (chapter && chapter.number !== this.chapter.number);
    this.chapter = chapter ?? this.chapter;
    this.place = { path, at };
    if (isNew) Object.assign(this, { position, showsSummary: false });
    if (isNew && !this.practice) this.local = {};
    if (this.signal.aborted) return;
    remember({ place: { ...this.address(), revision: null } });
    this.onChange(isNew);
    this.engine.watch();
  }

  // One at a time, so that each starts from the place where the last one ended.
  #inTurn(request) {
    const done = this.#requests.then(async () => {
      const answer = await request().catch(async (error) => {
        this.#wanted = null;
        if (error.status === 409) this.#receive(await this.#enter(this.chapter.number));
        throw error;
      });
      if (answer) this.#receive(answer);
    });
    this.#requests = done.catch(() => {});
    return done;
  }

  #enter = (chapter) => this.send("enter", { chapter });

  // After a reload, at the place that was last shown.
  async open() {
    const remembered = history.state?.place;
    const again = remembered && (await this.send("look", remembered).catch(() => null));
    this.#receive(again ?? (await this.#enter(0)));
  }

  openChapter = (number) => this.#inTurn(() => this.#enter(number));

  // Of several quick presses, only the last needs an answer.
  goTo(place) {
    this.#wanted = place;
    return this.#inTurn(async () => {
      if (this.#wanted !== place) return null;
      const answer = await this.send("look", this.address(place));
      if (this.#wanted === place) this.#wanted = null;
      return answer;
    });
  }

  // From the list of moves, which on a phone is below the board.
  jumpTo = (place) => this.goTo(place).then(() => scrollTo(0, 0));

  stepBy(moves) {
    this.goTo(step(this.chapter.tree, this.#wanted ?? this.place, moves));
  }

  get isAtEnd() {
    return isSame(step(this.chapter.tree, this.place, 1), this.place);
  }

  // The number of each move of the game that the review, or else the file, marks as a mistake.
  get mistakes() {
    const { review, tree } = this.chapter;
    const marked = Object.keys(tree.notes).filter((at) => /(?<!!)\?/.test(tree.notes[at].marks));
    return review ? review.mistakes.map(({ at }) => at + 1) : marked.map(Number);
  }

  // Past the last one, it starts over.
  goToMistake(direction) {
    const here = mainAt(this.chapter.tree, this.#wanted ?? this.place);
    const inOrder = direction > 0 ? this.mistakes : this.mistakes.toReversed();
    const next = inOrder.find((at) => (at - here) * direction > 0) ?? inOrder[0];
    if (next !== undefined) this.goTo(onMainLine(next));
  }

  // An edit is dropped if the board has moved on since the press.
  edit(action, message) {
    markSent();
    const { place } = this;
    const address = () => ({ ...this.address(), ...message });
    return this.#inTurn(async () => isSame(place, this.place) && this.send(action, address()));
  }

  // A half-made move is dropped if it fails, so that it can be made again.
  play = async (move) => {
    markSent();
    notify("");
    try {
      await (this.practice?.attempt(move) ?? this.edit("move", { moves: [move.text] }));
    } catch (error) {
      this.local = {};
      this.render();
      throw error;
    }
  };

  #obstacle = () => !this.shown.moves.length && "No move can be made here.";
  refuse = (words) => notify(this.#obstacle() || words);

  explain = async (move) => {
    const asking = () =>
      this.send("explain", { ...(this.practice?.address ?? this.address()), move });
    notify(this.#obstacle() || (await asking()).reason || "That does not work here.");
  };

  advise = async (action, onAdvice) => {
    const asking = this.local;
    const advice = await this.think(action, this.address());
    if (asking === this.local) onAdvice(advice);
  };

  // The server does a step for each request, so a review ends when its page is left.
  async review() {
    if (this.progress) return;
    const chapter = this.chapter.number;
    const isWanted = () => !this.signal.aborted && this.chapter.number === chapter;
    this.progress = { done: 0, total: this.chapter.tree.moves.length + 1 };
    remember({ isReviewing: true });
    try {
      while (this.progress.done < this.progress.total && isWanted()) {
        this.onChange(false);
        this.progress = await this.think("review", { chapter });
      }
      if (isWanted()) await this.#inTurn(() => this.send("look", this.address()));
      this.showsSummary = isWanted();
    } finally {
      this.progress = null;
      if (!this.signal.aborted) remember({ isReviewing: false });
      this.onChange(false);
      this.engine.watch();
    }
  }
}

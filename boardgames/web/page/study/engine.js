// The engine's view of the position on show: asked for again and again, each time for longer.
import { box, button, element, sentence } from "../dom.js";

const MAX_OPEN_REQUESTS = 2; // One may be for a position that has been left.
const MS_BEFORE_ASKING_AGAIN = 2000;

export class Engine {
  isOn = true;
  lastChance = 0.5; // The bar rests there until the next is known.
  #study;
  #watched = null;
  #latest = null;
  #open = new Set();

  constructor(study) {
    this.#study = study;
  }

  get #position() {
    const { chapter, position, progress, practice, signal } = this.#study;
    const isIdle = !this.isOn || !chapter.hasEngine || progress || practice || signal.aborted;
    return isIdle || !position.moves.length ? null : position;
  }

  // `{ chance, depth, lines }`, or `{ problem }`, or nothing yet.
  get view() {
    return this.#position && this.#latest?.position === this.#position ? this.#latest : null;
  }

  toggle = () => {
    this.isOn = !this.isOn;
    this.#study.onChange(false);
    this.watch();
  };

  async watch() {
    const position = this.#position;
    if (position === this.#watched?.position) return;
    const watched = (this.#watched = { position });
    const isCurrent = () => this.#watched === watched && position && position === this.#position;
    for (let pass = 0; isCurrent();) {
      if (this.#open.size >= MAX_OPEN_REQUESTS) {
        await Promise.race(this.#open);
        continue;
      }
      const answer = await this.#ask(pass);
      if (!isCurrent()) return;
      this.#latest = { ...answer, position };
      this.#study.onChange(false);
      if (answer.isLast) return;
      if (answer.problem) await new Promise((done) => setTimeout(done, MS_BEFORE_ASKING_AGAIN));
      else pass++;
    }
  }

  #ask(pass) {
    const request = this.#study
      .think("lines", { ...this.#study.address(), pass })
      .catch(({ message, status }) => ({ problem: message, isLast: status && status !== 429 }))
      .finally(() => this.#open.delete(request));
    this.#open.add(request);
    return request;
  }
}

const percent = (chance) => `${Math.round(100 * chance)}%`;

// The review's figure stands in until the engine has its own.
function chanceOf({ engine, chapter, place }) {
  const reviewed = place.path.length ? undefined : chapter.review?.chances[place.at];
  return engine.view?.chance ?? reviewed;
}

export function drawBar(study) {
  const { engine, chapter, position } = study;
  if (!chapter.hasEngine || !engine.isOn) return null;
  const [chance, [first, second]] = [chanceOf(study), position.seatNames];
  const isKnown = chance !== undefined;
  engine.lastChance = chance ?? engine.lastChance;
  const attributes = {
    class: ["bar", !isKnown && "unknown"],
    role: "meter",
    "aria-label": `${first}'s chance`,
    "aria-valuenow": isKnown && Math.round(100 * chance),
    style: { "--chance": percent(engine.lastChance) },
  };
  const [best] = engine.view?.lines ?? [];
  const side = `${position.seatNames[position.player]} `;
  const problem = engine.view?.problem;
  return [
    element(
      "div",
      attributes,
      element("span", {}, isKnown && `${first} ${percent(chance)}`),
      element("span", {}, isKnown && `${second} ${percent(1 - chance)}`),
    ),
    box(
      ["best", problem && "urgent"],
      problem ? sentence(problem) : best && drawLine(study, best, side),
    ),
  ];
}

// A press plays the line's first move.
function drawLine(study, { score, text, moves }, side) {
  const play = () => study.edit("move", { moves: moves.slice(0, 1) }).then(() => scrollTo(0, 0));
  const attributes = { class: "engine-line", "data-key": `line ${moves[0]}`, onclick: play };
  return element("button", attributes, element("b", {}, side, score), element("span", {}, text));
}

export function drawLines(study) {
  const { engine, chapter, position } = study;
  if (!chapter.hasEngine) return null;
  const { lines = [], depth, isLast } = engine.view ?? {};
  const side = position.seatNames[position.player];
  return [
    box(
      "heading",
      element("h2", {}, "Engine"),
      element("small", {}, depth > 0 && `Depth ${depth}${isLast ? "" : "…"}`),
      button(engine.isOn ? "Turn off" : "Turn on", engine.toggle, { "data-key": "engine" }),
    ),
    engine.isOn &&
      box(
        "engine-lines",
        lines.map((line) => drawLine(study, line, `${side} `)),
      ),
  ];
}

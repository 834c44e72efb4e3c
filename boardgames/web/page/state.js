// What a page knows of its table, and the requests that it makes about it.
import { ask, RequestError } from "./api.js";
import { connect } from "./connection.js";
import { notify, reroute } from "./dom.js";
import { markSent } from "./presses.js";

const MS_BEFORE_SHOWING_A_WAIT = 700;
const MS_FOR_A_SNAPSHOT = 3000;
// The server gives a bot 30 seconds, which may follow those of another in the same process.
const SECONDS_FOR_ADVICE = 65;

// The part of a snapshot that a game's script draws.
function position(snapshot) {
  const { revision, people, clocks, proposal, notices, invitations, may, ...rest } = snapshot;
  return JSON.stringify([rest, may.values]);
}

export const noticeKey = ({ number }) => `notice ${number}`;

export class TableState {
  past = null; // The earlier snapshot that is shown instead of the live one.
  settings = {}; // What the game's script keeps while the page is open.
  uncovered = null; // On a shared screen, the seat whose owner has asked to see it.
  dismissed = new Set(); // The keys of the prompts that the player has closed.
  trouble = null; // Why the page may be out of date.
  waiting = null; // Words for a request that is taking long.
  #locals = { live: {}, past: {} };
  #wanted = null; // The number of moves after which `past` should be.
  #movedIn = null; // The version in which a move was last sent.
  #pending = new Set();
  #advising = Promise.resolve();
  #wasShared; // It stays so, since one who gives up a seat still holds the screen.
  #reconnect;

  // `onChange` is told whether the position must be drawn again.
  constructor(token, publicUrl, live, onChange) {
    Object.assign(this, { token, publicUrl, live, onChange, path: `links/${token}` });
    this.receivedAt = performance.now();
    this.#wasShared = live.seats.length > 1;
  }

  get shown() {
    return this.past ?? this.live;
  }

  // What the player has begun in the position on show, such as a lifted stack.
  get local() {
    return this.#locals[this.past ? "past" : "live"];
  }

  // Whether people play whose seats are not this page's.
  get hasOthers() {
    const { bots, seats } = this.live;
    return bots.some((isBot, seat) => !isBot && !seats.includes(seat));
  }

  // When several people share this screen, a hand stays hidden until its owner asks for it.
  get isCovered() {
    const { secrets, viewer, result } = this.live;
    return secrets && this.#wasShared && viewer !== null && !result && this.uncovered !== viewer;
  }

  render = () => this.onChange(true);
  change = (changes) => (Object.assign(this.local, changes), this.render());
  dismiss = (...keys) => (keys.forEach((key) => this.dismissed.add(key)), this.onChange(false));

  listen(signal) {
    const onSnapshot = (snapshot) => this.#receive(snapshot);
    const onTrouble = (error) => {
      if ([400, 404].includes(error.status)) return reroute();
      this.trouble = error.message;
      this.onChange(false);
    };
    this.#reconnect = connect(this.path, { onSnapshot, onTrouble, signal });
  }

  // Drawing an unchanged position again would lose a press that is under way.
  #receive(snapshot) {
    const { live } = this;
    const isOtherSeat = snapshot.viewer !== live.viewer;
    if (snapshot.version !== live.version || isOtherSeat) this.#locals.live = {};
    if (snapshot.version !== live.version) this.#movedIn = null;
    this.#wasShared ||= snapshot.seats.length > 1;
    if (snapshot.log.length < live.log.length || isOtherSeat) this.past = this.#wanted = null;
    Object.assign(this, { live: snapshot, trouble: null, receivedAt: performance.now() });
    this.onChange(position(snapshot) !== position(live));
  }

  async #whileShowing(words, request) {
    const show = (waiting) => ((this.waiting = waiting), this.onChange(false));
    const timer = setTimeout(show, MS_BEFORE_SHOWING_A_WAIT, words);
    try {
      return await request;
    } finally {
      clearTimeout(timer);
      if (this.waiting === words) show(null);
    }
  }

  #send(action, message, seconds) {
    return ask(`${this.path}/${action}`, { version: this.live.version, ...message }, seconds);
  }

  // A press does nothing while the same request is on its way.
  act = async (action, message) => {
    markSent();
    const key = JSON.stringify([action, message]);
    if (this.#pending.has(key)) return null;
    this.#pending.add(key);
    try {
      return await this.#whileShowing("Waiting for the server…", this.#send(action, message));
    } finally {
      this.#pending.delete(key);
    }
  };

  // A position takes one move. The next snapshot may come before or after this request's answer.
  play = async (move) => {
    markSent();
    const { version, notices } = this.live;
    if (this.#movedIn === version) return;
    this.#movedIn = version;
    notify("");
    const isUnchanged = () => version === this.live.version;
    try {
      await this.#whileShowing("Sending your move…", this.#send("move", { move: move.text }));
      this.dismiss(...notices.map(noticeKey));
    } catch (error) {
      // With its answer lost, the move may still have been made.
      if (!isUnchanged() && !error.status) return;
      if (isUnchanged()) {
        [this.#locals.live, this.#movedIn] = [{ hint: this.#locals.live.hint }, null];
        this.render();
      }
      throw error.status
        ? error
        : new RequestError(`${error.message} Please make your move again.`);
    } finally {
      setTimeout(() => isUnchanged() && this.#reconnect(), MS_FOR_A_SNAPSHOT);
    }
  };

  // Why no move at all can be made, if that is so.
  #obstacle() {
    const { result, seats, moves, names, player } = this.live;
    if (this.past) return "This is an earlier position. Press » to go back to the game.";
    if (result) return "The game is over.";
    if (!seats.length) return "You are only watching.";
    return moves.length ? null : `It is not your turn. ${names[player]} is to move.`;
  }

  refuse = (words) => notify(this.#obstacle() ?? words);

  explain = async (notation) => {
    const asking = this.local;
    const words = this.#obstacle() ?? (await this.#send("explain", { move: notation })).reason;
    if (asking === this.local) notify(words ?? "That does not work here.");
  };

  // The server works out one piece of advice at a time. Advice on another position is dropped.
  advise = (action, onAdvice) => {
    const [asking, at] = [this.local, this.shown.at];
    const isCurrent = () => asking === this.local;
    this.#advising = this.#advising.then(async () => {
      if (!isCurrent()) return;
      try {
        const request = this.#send(action, { at }, SECONDS_FOR_ADVICE);
        const advice = await this.#whileShowing("Thinking it over…", request);
        if (isCurrent()) onAdvice(advice);
      } catch (error) {
        if (isCurrent()) notify(error.message);
      }
    });
  };

  // A half-made move is dropped, so that following the hint makes the hinted move.
  hint() {
    this.advise("hint", ({ move }) => {
      this.#locals.live = { hint: move };
      this.render();
      scrollTo(0, 0);
    });
  }

  async goTo(at) {
    const target = (this.#wanted = at >= this.live.log.length ? null : Math.max(at, 0));
    const request = target === null ? null : ask(`${this.path}?at=${target}`);
    const snapshot = await this.#whileShowing("Waiting for the server…", request).catch((error) => {
      this.#wanted = this.past?.at ?? null;
      throw error;
    });
    if (target !== this.#wanted) return;
    if (snapshot && !this.live.result && snapshot.viewer !== this.live.viewer) return;
    this.past = snapshot;
    this.#locals = { live: { hint: this.#locals.live.hint }, past: {} };
    this.render();
  }

  stepBy = (moves) => this.goTo((this.#wanted ?? this.live.log.length) + moves);
}

// For each seat, whether its player is there, and their clock. They change without a redraw.
import { box, element, update } from "./dom.js";

const SECONDS_OF_TIME_TROUBLE = 20;

export const PRESENCE = {
  here: "here",
  absent: "not here",
  away: "away",
  idle: "not moving",
  expected: "not here yet",
  invited: "not here yet",
};

function onClock(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export class Badges {
  #table;
  #nodes;

  constructor(table, signal) {
    this.#table = table;
    this.#nodes = table.live.people.map(() => element("span", { class: "seat-badge" }));
    const timer = setInterval(() => table.live.clocks && this.update(), 200);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  of = (seat) => this.#nodes[seat];

  update() {
    this.#nodes.forEach((node, seat) => update(node, this.#presence(seat), this.#clock(seat)));
  }

  // For a script that has no place for them.
  drawStrip() {
    const { live, hasOthers } = this.#table;
    const { names, clocks } = live;
    const draw = (name, seat) => element("span", {}, name, this.of(seat));
    return (hasOthers || Boolean(clocks)) && box("seat-strip", names.map(draw));
  }

  #presence(seat) {
    const { people, seats, rematchWaits } = this.#table.live;
    const { status } = people[seat];
    if (status === "bot" || seats.includes(seat) || rematchWaits) return null;
    const attributes = { class: ["presence", status], role: "img", "aria-label": PRESENCE[status] };
    return element("span", attributes, status !== "here" && PRESENCE[status]);
  }

  #clock(seat) {
    const { live, receivedAt } = this.#table;
    const left = live.clocks?.left[seat] ?? null;
    if (left === null) return null;
    const isRunning = live.clocks.running === seat;
    const used = Math.max((performance.now() - receivedAt) / 1000 - live.clocks.pause, 0);
    const seconds = Math.max(left - (isRunning ? used : 0), 0);
    const classes = ["clock", isRunning && "running", seconds < SECONDS_OF_TIME_TROUBLE && "low"];
    return element("span", { class: classes, role: "timer" }, onClock(seconds));
  }
}

// Drops the second half of a double press, if the first sent something or the page has changed
// under the finger. Two quick presses on one control, as when stepping back, both count.

const DOUBLE_PRESS_MS = 500;
const NEAR_PIXELS = 24;

let last = null;
let lastKey = null;

// Says that the press being handled has sent something to the server.
export function markSent() {
  if (last) last.hasSent = true;
}

function isSamePlace({ x, y, isKeyboard }) {
  if (isKeyboard || last.isKeyboard) return isKeyboard === last.isKeyboard;
  const { left, right, top, bottom } = last.bounds ?? {};
  const isInside = left <= x && x <= right && top <= y && y <= bottom;
  return isInside || Math.hypot(x - last.x, y - last.y) < NEAR_PIXELS;
}

function onClick(event) {
  const control = event.target.closest("button, a");
  const press = {
    time: event.timeStamp,
    x: event.clientX,
    y: event.clientY,
    isKeyboard: !event.clientX && !event.clientY,
    key: control?.dataset.key,
    bounds: control?.getBoundingClientRect(),
  };
  const isQuick = last && press.time - last.time < DOUBLE_PRESS_MS;
  if (isQuick && isSamePlace(press) && (last.hasSent || press.key !== last.key)) {
    last.time = press.time;
    event.preventDefault();
    event.stopImmediatePropagation();
  } else last = press;
}

function onKey(event) {
  // A held Enter would otherwise play move after move.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key !== lastKey) last = null;
  lastKey = event.key;
}

addEventListener("click", onClick, { capture: true });
addEventListener("keydown", onKey, { capture: true });

// The tab's title and icon, and a notification, so that a hidden tab shows that it is wanted.
import { turnInWords } from "./status.js";

const icon = document.querySelector("link[rel=icon]");
let lastCall = null;

export const mayAskToNotify = () => isSecureContext && self.Notification?.permission === "default";

function setIcon(name) {
  if (icon.getAttribute("href") !== name) icon.setAttribute("href", name);
}

function callOf(live) {
  const { proposal, seats, moves } = live;
  if (proposal && seats.some((seat) => !proposal.agreed.includes(seat)))
    return `${live.people[proposal.seats[0]].name} has a question`;
  return moves.length ? turnInWords(live) : null;
}

export function signalTurn({ live }, signal) {
  const call = callOf(live);
  document.title = `${call ? `● ${call}` : turnInWords(live)} · ${live.title}`;
  setIcon(call ? "icon-turn.svg" : "icon.svg");
  signal.onabort = () => setIcon("icon.svg");
  if (call && call !== lastCall && document.hidden && self.Notification?.permission === "granted") {
    try {
      const notification = new Notification(`${call} · ${live.title}`, { tag: location.hash });
      notification.onclick = () => focus();
    } catch {
      // Android shows only a service worker's notifications.
    }
  }
  lastCall = call;
}

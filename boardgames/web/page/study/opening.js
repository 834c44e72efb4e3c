// Making a study, and the list of those that this browser has made.
import { ask, SECONDS_TO_CREATE } from "../api.js";
import { offer } from "../dialogs.js";
import { button, dated, element, notify } from "../dom.js";
import { markSent } from "../presses.js";

// `wish` is "review" or "puzzles", to begin with that.
export async function openStudy(message, wish) {
  markSent();
  const { token, warnings } = await ask("studies", message, SECONDS_TO_CREATE);
  location.hash = ["study", token, wish].filter(Boolean).join("/");
  notify(warnings.join("\n"));
}

function drawRow({ token, title, changed }) {
  const remove = () => ask(`studies/${token}/delete`, {}).then(() => row.remove());
  const confirm = () =>
    offer("Delete this study?", [["Delete it", remove]], "Its branches and comments go too.");
  const link = element(
    "a",
    { href: `#study/${token}` },
    element("strong", {}, title),
    element("small", {}, dated(changed)),
  );
  const row = element("li", {}, link, button("Delete", confirm, { class: "quiet" }));
  return row;
}

export const drawStudies = (studies) =>
  element(
    "section",
    { class: "panel" },
    element("h2", {}, "Studies"),
    button("Puzzles from my games", () => openStudy({ ownGames: true }, "puzzles")),
    studies.length > 0 && element("ul", { class: "studies" }, studies.map(drawRow)),
  );

// The dialogs that change a study, or start a game from it.
import { closeDialogs, offer, showDialog } from "../dialogs.js";
import { box, button, element, labeled, select, sentence } from "../dom.js";
import { markSent } from "../presses.js";
import { moveAt, noteAt } from "./places.js";

const showBoard = () => (closeDialogs(), scrollTo(0, 0));

export function editComment(study) {
  const { comments } = noteAt(study.chapter.tree, study.place);
  const text = element("textarea", { rows: 5, "aria-label": "Comment" }, comments.join("\n\n"));
  const problem = element("p", { class: "problem", role: "alert" });
  // The dialog stays until the comment is saved, so that a failure loses no text.
  const save = () =>
    study
      .edit("comment", { text: text.value })
      .then(showBoard, ({ message }) => (problem.textContent = sentence(message)));
  showDialog(
    "Comment",
    element("h2", {}, "Comment"),
    text,
    problem,
    box("answers", button("Save", save, { class: "primary" }), button("Cancel", closeDialogs)),
  );
}

export function confirmCut(study) {
  const { place, chapter } = study;
  const cut = (at) => () => study.edit("cut", { at }).then(showBoard);
  offer(
    "Delete this branch?",
    [
      ["Delete the whole branch", cut(1)],
      ...(place.at > 1
        ? [[`Delete from ${moveAt(chapter.tree, place).text} on`, cut(place.at)]]
        : []),
    ],
    "Its comments, and the branches within it, go too.",
  );
}

export function offerGame(study) {
  const { chapter, position } = study;
  const seat = select({}, [...position.seatNames.entries()]);
  const bot = select({}, chapter.bots);
  seat.value = chapter.ownSeats.length === 1 ? chapter.ownSeats[0] : position.player;
  bot.value = chapter.opponent;
  async function start() {
    markSent();
    const message = { ...study.address(), seat: Number(seat.value), bot: bot.value };
    location.hash = (await study.send("play", message).finally(closeDialogs)).token;
  }
  showDialog(
    "Play on",
    element("h2", {}, "Play on from here"),
    labeled("Your side", seat),
    labeled("Against", bot),
    box("answers", button("Play", start, { class: "primary" }), button("Cancel", closeDialogs)),
  );
}

// Any game, as its text board and a list of moves. It is served as tables/plain.js.
import { box, button, element } from "../dom.js";
import { drawRecentMoves } from "../log.js";

export function draw(snapshot, { local, play, seatBadge }) {
  const { scene, moves, names, seatNames, player, result } = snapshot;
  const offer = (move) =>
    button(move.text, () => play(move), { class: ["lit", move.text === local.hint && "hinted"] });
  // The text board knows only what the rules call each seat.
  const drawSeat = (name, seat) =>
    box(
      ["player", seat === player && !result && "active"],
      box(
        "who",
        element("strong", {}, name),
        name !== seatNames[seat] && element("small", {}, seatNames[seat]),
      ),
      seatBadge(seat),
    );
  const columns = Math.max(...scene.text.split("\n").map((line) => line.length));
  return box(
    "plain",
    box("pair", names.map(drawSeat)),
    box(
      "panel",
      element("pre", { style: { "--columns": columns } }, scene.text),
      box("buttons", moves.map(offer)),
      drawRecentMoves(snapshot),
    ),
  );
}

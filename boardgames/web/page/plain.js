// Any game, as its text board and a list of moves. It is served as tables/plain.js.
import { box, button, element } from "../dom.js";

export function draw({ scene, moves }, { local, play }) {
  const offer = (move) =>
    button(move.text, () => play(move), { class: ["lit", move.text === local.hint && "hinted"] });
  return box("panel", element("pre", {}, scene.text), box("buttons", moves.map(offer)));
}

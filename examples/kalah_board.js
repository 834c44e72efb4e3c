import { box, button, element } from "../dom.js";

export const hintInWords = ({ pit }) => `Sow from your pit ${pit}.`;

export function draw({ scene, moves, names, player }, { local, play, refuse }) {
  function drawSide(side, seat) {
    const pits = side.slice(0, -1).map((seeds, index) => {
      const move = seat === player && moves.find(({ pit }) => pit === index + 1);
      const press = () => (move ? play(move) : refuse("Choose one of your own pits with seeds."));
      return button(String(seeds), press, {
        class: move && ["lit", move.text === local.hint && "hinted"],
        "aria-disabled": String(!move),
        "aria-label": `${names[seat]}, pit ${index + 1}: ${seeds}`,
      });
    });
    const store = element("p", {}, `${names[seat]}: ${side.at(-1)} in the store`);
    return seat ? [store, box("buttons", pits.reverse())] : [box("buttons", pits), store];
  }
  return box("panel", scene.sides.map(drawSide).reverse());
}

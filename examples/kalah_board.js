import { box, button, element } from "../dom.js";

export function draw({ scene, moves, names, player }, { play }) {
  function drawSide(side, seat) {
    const pits = side.slice(0, -1).map((seeds, index) => {
      const move = seat === player && moves.find(({ pit }) => pit === index + 1);
      return button(String(seeds), () => play(move), {
        class: move && "lit",
        disabled: !move,
        "aria-label": `${names[seat]}, pit ${index + 1}: ${seeds}`,
      });
    });
    const store = element("p", {}, `${names[seat]}: ${side.at(-1)} in the store`);
    return seat ? [store, box("buttons", pits.reverse())] : [box("buttons", pits), store];
  }
  return box("panel", scene.sides.map(drawSide).reverse());
}

// Shows where a thing on the table has come from.

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

function center(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

// Moves a node from another one's place to its own. Under reduced motion it only fades in.
export function flyFrom(source, node, delay = 0) {
  if (prefersStillness.matches) return node.animate({ opacity: [0, 1] }, 200);
  const [[fromX, fromY], [x, y]] = [source, node].map(center);
  return node.animate(
    { transform: [`translate(${fromX - x}px, ${fromY - y}px) scale(0.7)`, "none"] },
    { duration: 400, delay, easing: "ease-out", fill: "backwards" },
  );
}

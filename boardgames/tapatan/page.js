// The table for line games. Places are in units of the distance between the nearest two points.
import { arrowsIn, box, button, element } from "../dom.js";

const token = (seat) => element("span", { class: `marker seat-${seat}` }, "✕◯"[seat]);

const coordinate = (axis, text, place) =>
  element("span", { class: `${axis}-name`, style: { "--at": place }, "aria-hidden": "true" }, text);

function drawEdge([[x, y], [toX, toY]]) {
  const style = {
    "--x": x,
    "--y": y,
    "--length": Math.hypot(toX - x, toY - y),
    rotate: `${Math.atan2(toY - y, toX - x)}rad`,
  };
  return element("i", { class: "edge", style });
}

export function hintInWords({ origin, target }) {
  if (!target) return "Pass.";
  return origin ? `Move your token from ${origin} to ${target}.` : `Place a token on ${target}.`;
}

export function draw(
  { scene, moves, valuedMoves, names, seatNames, player, may, result, at, log },
  { local, settings, play, refuse, explain, advise, change, render, seatBadge },
) {
  if (settings.values && valuedMoves.length && !local.values) {
    local.values = {};
    advise("values", (values) => change({ values }));
  }
  // In an earlier position no move can be made, but a token can be chosen to see its values.
  const shown = moves.length || !settings.values ? moves : valuedMoves;
  const moveTo = (point) =>
    shown.find((move) => move.target === point && move.origin === (local.origin ?? null));
  const movesFrom = (point) => shown.filter((move) => move.origin === point);
  const hinted = moves.find((move) => move.text === local.hint);
  const followsHint = hinted && (!local.origin || local.origin === hinted.origin);

  function press(point) {
    const move = followsHint && hinted.target === point ? hinted : moveTo(point);
    if (moves.includes(move)) play(move);
    else if (movesFrom(point).length) change({ origin: local.origin === point ? null : point });
    else if (local.origin && scene.owners[point] !== player) explain(`${local.origin}-${point}`);
    else if (scene.reserves[player] > 0) explain(point);
    else if (scene.owners[point] === player) refuse("This token has nowhere to go.");
    else refuse("First press one of your own tokens, and then where it shall go.");
  }

  function worth(move) {
    const { winner, plies } = local.values[move.text];
    if (winner === null) return { rank: 0, text: "Draw" };
    return winner === player
      ? { rank: 1000 - plies, text: `Win ${plies}` }
      : { rank: plies - 1000, text: `Loss ${plies}` };
  }

  function drawValue(options) {
    const [best] = options
      .filter((move) => settings.values && local.values?.[move.text])
      .map(worth)
      .sort((a, b) => b.rank - a.rank);
    return (
      best &&
      element("small", { class: ["value", best.text.split(" ")[0].toLowerCase()] }, best.text)
    );
  }

  function drawPoint(point) {
    const [owner, move] = [scene.owners[point], moveTo(point)];
    const classes = [
      "point",
      moves.includes(move) && "lit",
      movesFrom(point).length && "usable",
      local.origin === point && "origin",
      scene.last.includes(point) && "last",
      scene.line.includes(point) && "line",
      followsHint && [hinted.origin, hinted.target].includes(point) && "hinted",
    ];
    const value = drawValue(move ? [move] : local.origin ? [] : movesFrom(point));
    const label = `${point}: ${seatNames[owner] ?? "empty"}${value ? `, ${value.textContent}` : ""}`;
    const [x, y] = scene.places[point];
    const style = { "--x": x, "--y": y };
    return element(
      "button",
      {
        class: classes,
        style,
        "data-key": point,
        "aria-label": label,
        onclick: () => press(point),
      },
      owner !== null && token(owner),
      !scene.isGrid && element("span", { class: "point-name", "aria-hidden": "true" }, point),
      value,
    );
  }

  function drawBoard() {
    const { places, rows, isGrid } = scene;
    const extent = (axis) => 1 + Math.max(...Object.values(places).map((place) => place[axis]));
    const attributes = {
      class: "tapatan-board",
      role: "group",
      "aria-label": "Board",
      style: { "--width": extent(0), "--height": extent(1) },
      onkeydown: arrowsIn(isGrid ? rows[0].length : 1),
    };
    return element(
      "div",
      attributes,
      scene.edges.map((ends) => drawEdge(ends.map((point) => places[point]))),
      isGrid && [
        rows[0].map((point) => coordinate("file", point[0], places[point][0])),
        rows.map(([point]) => coordinate("rank", point.slice(1), places[point][1])),
      ],
      rows.flat().map(drawPoint),
    );
  }

  const drawSeat = (seat) =>
    box(
      ["player", seat === player && !(result && at === log.length) && "active"],
      token(seat),
      box(
        "who",
        element("strong", {}, names[seat]),
        scene.reserves[seat] > 0 && element("small", {}, `${scene.reserves[seat]} to place`),
      ),
      seatBadge(seat),
    );
  const pass = moves.find((move) => !move.target);
  const toggle = () => ((settings.values = !settings.values), render());
  const advice = moves.some((move) => move.origin)
    ? "Press a token, then a lit point."
    : "Press a lit point.";
  return box(
    "tapatan",
    box("pair", drawSeat(0), drawSeat(1)),
    drawBoard(),
    box(
      "controls",
      box(
        "buttons",
        pass && button("Pass", () => play(pass), { class: "primary lit" }),
        may.values &&
          button("Show solved values", toggle, {
            "aria-pressed": String(Boolean(settings.values)),
          }),
      ),
      element(
        "p",
        { class: "muted" },
        moves.length > 0 && !pass && advice,
        settings.values && may.values && ` Values are for ${names[player]}, in moves to the end.`,
      ),
    ),
  );
}

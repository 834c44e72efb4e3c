// Tak's table. A spread is built up square by square, from the legal moves that still match it.
import { arrowsIn, box, button, capitalized, counted, element } from "../dom.js";

const KINDS = { flat: "F", wall: "S", capstone: "C" };
const COLORS = ["white", "black"];

function readStack(text) {
  const pieces = [...text.replace(/[SC]/, "")].map((digit) => ({ seat: digit - 1, kind: "flat" }));
  if (pieces.length) pieces.at(-1).kind = { S: "wall", C: "capstone" }[text.at(-1)] ?? "flat";
  return pieces;
}

const piece = ({ seat, kind }) => element("span", { class: ["piece", kind, COLORS[seat]] });
const inWords = (pieces) =>
  pieces.map(({ seat, kind }) => `${COLORS[seat]} ${kind}`).join(", ") || "empty";

// The top piece from above, and beside it the whole stack from the side.
function drawStack(pieces, carryLimit) {
  if (pieces.length < 2) return pieces.map(piece);
  const layer = ({ seat }, index) =>
    element("i", { class: [COLORS[seat], index < pieces.length - carryLimit && "deep"] });
  const side = element("span", { class: "side" }, pieces.map(layer));
  return [piece(pieces.at(-1)), side, element("b", {}, pieces.length)];
}

export function draw(
  { scene, moves, names, seatNames, player, result, at, log, isVariant },
  { local, play, change, render },
) {
  const kinds = Object.keys(KINDS).filter((kind) => moves.some((move) => move.piece === kind));
  const kind = local.kind ?? kinds[0];
  const stacks = Object.fromEntries(
    Object.entries(scene.stacks).map(([square, text]) => [square, readStack(text)]),
  );
  const spreadsFrom = (square) => moves.filter((move) => move.square === square && move.steps);
  const placementOn = (square) =>
    moves.find((move) => move.square === square && move.piece === kind && kind);
  const { lift } = local; // Its square, how many pieces were lifted, and where some have been dropped.
  const matching = lift
    ? spreadsFrom(lift.square).filter(
        ({ steps }) =>
          steps.length === lift.count && lift.dropped.every((square, n) => steps[n] === square),
      )
    : [];
  const targets = new Set(matching.map(({ steps }) => steps[lift.dropped.length]));
  const counts = (square) =>
    [...new Set(spreadsFrom(square).map(({ steps }) => steps.length))].sort((a, b) => b - a);
  const hand = lift ? stacks[lift.square].splice(-lift.count) : [];
  lift?.dropped.forEach((square) => stacks[square].push(hand.shift()));

  const pickUp = (square, count) => change({ lift: count ? { square, count, dropped: [] } : null });

  function click(square) {
    if (targets.has(square)) {
      lift.dropped.push(square);
      render();
      if (lift.dropped.length === lift.count)
        play(matching.find(({ steps }) => steps.at(-1) === square));
    } else if (lift?.square === square && !lift.dropped.length) {
      pickUp(
        square,
        counts(square).find((count) => count < lift.count),
      );
    } else if (!lift?.dropped.length) {
      if (!lift && placementOn(square)) play(placementOn(square));
      else pickUp(square, counts(square)[0]);
    }
  }

  const hinted = moves.find((move) => move.text === local.hint);
  function drawSquare(square, index) {
    const usable = lift
      ? targets.has(square) || (square === lift.square && !lift.dropped.length)
      : placementOn(square) || spreadsFrom(square).length;
    const classes = {
      dark: (Math.floor(index / scene.size) + (index % scene.size)) % 2,
      last: scene.last.includes(square),
      road: scene.road.includes(square),
      origin: lift?.square === square,
      lit: targets.has(square),
      usable,
      tall: stacks[square].length > 1,
      hinted: hinted && !lift && [hinted.square, ...(hinted.steps ?? [])].includes(square),
    };
    const attributes = {
      class: ["square", ...Object.keys(classes).filter((name) => classes[name])],
      "data-key": square,
      "aria-label": `${square}: ${inWords(stacks[square])}`,
      onclick: () => click(square),
    };
    return element("button", attributes, drawStack(stacks[square], scene.size));
  }

  function drawSeat(seat) {
    const [stones, capstones] = scene.reserves[seat];
    const komi =
      seat && scene.komi ? ` ${scene.komi > 0 ? "+" : "−"} ${Math.abs(scene.komi)} komi` : "";
    const left =
      counted(stones, "stone") + (capstones ? `, ${counted(capstones, "capstone")}` : "");
    const over = result && at === log.length;
    return box(
      ["player", seat === player && !over && "active"],
      element("span", { class: "token", title: seatNames[seat] }, piece({ seat, kind: "flat" })),
      box("who", element("strong", {}, names[seat]), element("small", {}, `${left} left`)),
      // Under a variant, the move that would make the road may be forbidden or may not win.
      scene.tak && !isVariant && seat !== player && element("span", { class: "call" }, "Tak!"),
      element("span", { class: "count" }, counted(scene.flats[seat], "flat") + komi),
    );
  }

  function drawControls() {
    if (lift) {
      const amount = (count) =>
        button(String(count), () => pickUp(lift.square, count), {
          "aria-label": `Lift ${count}`,
          "aria-pressed": String(count === lift.count),
          "aria-keyshortcuts": count,
        });
      const held = element(
        "span",
        { class: "held", role: "img", "aria-label": `In hand: ${inWords(hand)}` },
        hand.map((one) => element("span", { class: "token" }, piece(one))),
      );
      const choosing = !lift.dropped.length && counts(lift.square).length > 1;
      return [
        box(
          "buttons",
          "In hand",
          held,
          button("Cancel", () => pickUp(), { "aria-keyshortcuts": "Escape" }),
        ),
        choosing
          ? box("buttons", "Lift", counts(lift.square).reverse().map(amount))
          : element("p", { class: "muted" }, "Each press on a lit square drops the lowest piece."),
      ];
    }
    const choice = (one) =>
      element(
        "button",
        {
          "data-key": one,
          disabled: !kinds.includes(one),
          "aria-pressed": String(one === kind),
          "aria-keyshortcuts": KINDS[one],
          onclick: () => change({ kind: one }),
        },
        element(
          "span",
          { class: "token" },
          piece({ seat: scene.opening ? 1 - player : player, kind: one }),
        ),
        capitalized(one),
      );
    const advice = scene.opening
      ? "On your first turn, you place for your opponent."
      : "Press an empty square to place, or a stack to lift it.";
    return (
      moves.length > 0 && [
        box("buttons", Object.keys(KINDS).map(choice)),
        element("p", { class: "muted" }, advice),
      ]
    );
  }

  const files = [..."abcdefgh".slice(0, scene.size)];
  const ranks = files.map((_, index) => scene.size - index);
  const squares = ranks.flatMap((rank) => files.map((file) => file + rank));
  const labels = (name, texts) =>
    box(
      name,
      texts.map((text) => element("span", {}, text)),
    );
  const board = element(
    "div",
    {
      class: "tak-board",
      role: "group",
      "aria-label": "Board",
      style: { "--size": scene.size },
      onkeydown: arrowsIn(scene.size),
    },
    squares.map(drawSquare),
  );
  return box(
    "tak",
    drawSeat(1),
    box("tak-frame", labels("ranks", ranks), board, labels("files", files)),
    drawSeat(0),
    box("controls", drawControls()),
  );
}

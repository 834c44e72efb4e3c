// Tak's table. A spread is built up square by square, from the legal moves that still match it.
import { arrowsIn, box, button, capitalized, counted, element, listed } from "../dom.js";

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

// Every piece of a stack, large enough to count. The top ones may be in the hand.
function drawPieces(label, pieces, held = 0) {
  const token = (one, index) =>
    element("span", { class: ["token", index >= pieces.length - held && "held"] }, piece(one));
  return element("span", { class: "pieces", role: "img", "aria-label": label }, pieces.map(token));
}

// The sign in PTN for a step to a neighboring square.
function direction(from, to) {
  const step = [0, 1].map((axis) => to.charCodeAt(axis) - from.charCodeAt(axis));
  return { "1,0": ">", "-1,0": "<", "0,1": "+", "0,-1": "-" }[step];
}

export function hintInWords({ square, piece: kind, steps }) {
  if (!steps) return `Place a ${kind} on ${square}.`;
  if (steps.length === 1) return `Move the top piece of ${square} to ${steps[0]}.`;
  const drop = (target) => `${steps.filter((one) => one === target).length} on ${target}`;
  return `Lift ${steps.length} from ${square}. Drop ${listed([...new Set(steps)].map(drop))}.`;
}

export function draw(
  { scene, moves, names, seatNames, player, result, at, log, isVariant },
  { local, play, refuse, explain, change, render, seatBadge },
) {
  const hinted = moves.find((move) => move.text === local.hint);
  const kinds = Object.keys(KINDS).filter((kind) => moves.some((move) => move.piece === kind));
  const kind = local.kind ?? hinted?.piece ?? kinds[0];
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

  const pickUp = (square, count) =>
    change({ lift: count ? { square, count, dropped: [] } : null, looked: null });

  function drop(square) {
    lift.dropped.push(square);
    render();
    if (lift.dropped.length === lift.count)
      play(matching.find(({ steps }) => steps.at(-1) === square));
  }

  function look(square) {
    change({ lift: null, looked: square });
    if (!moves.length || stacks[square].at(-1).seat !== player) return;
    refuse(scene.opening ? "Your first turn places a flat." : "This stack cannot move now.");
  }

  function click(square) {
    const way = lift && direction(lift.square, square);
    if (targets.has(square)) drop(square);
    else if (lift?.dropped.length) refuse("Drop the next piece on a lit square, or press Cancel.");
    else if (way) explain(`${lift.count}${lift.square}${way}`);
    else if (lift?.square === square)
      pickUp(
        square,
        counts(square).find((count) => count < lift.count),
      );
    else if (counts(square).length)
      pickUp(square, (hinted?.square === square && hinted.steps?.length) || counts(square)[0]);
    else if (stacks[square].length) look(square);
    else if (lift) refuse("A stack moves one square at a time. Press a lit square, or Cancel.");
    else if (placementOn(square)) play(placementOn(square));
    else explain(`${KINDS[kind] ?? ""}${square}`);
  }

  // Only the square to press next is marked, and only while the presses lead to the hinted move.
  function hintedSquare() {
    if (lift) return matching.includes(hinted) && hinted.steps[lift.dropped.length];
    return hinted && (hinted.steps || hinted.piece === kind) && hinted.square;
  }

  function drawSquare(square, index) {
    const usable = lift
      ? targets.has(square) || (square === lift.square && !lift.dropped.length)
      : placementOn(square) || spreadsFrom(square).length;
    const classes = {
      dark: (Math.floor(index / scene.size) + (index % scene.size)) % 2,
      last: scene.last.includes(square),
      road: scene.road.includes(square),
      origin: (lift?.square ?? local.looked) === square,
      lit: targets.has(square),
      usable,
      tall: stacks[square].length > 1,
      hinted: square === hintedSquare(),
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
    const komi = seat && scene.komi ? ` ${scene.komi > 0 ? "+" : "−"} ${Math.abs(scene.komi)}` : "";
    const left = counted(stones, "stone") + (capstones ? `, ${counted(capstones, "cap")}` : "");
    const over = result && at === log.length;
    return box(
      ["player", seat === player && !over && "active"],
      element("span", { class: "token", title: seatNames[seat] }, piece({ seat, kind: "flat" })),
      box(
        "who",
        element("strong", {}, names[seat]),
        box("tally", counted(scene.flats[seat], "flat") + komi, seatBadge(seat)),
        element("small", {}, left),
      ),
      // Under a variant, the move that would make the road may be forbidden or may not win.
      scene.tak && !isVariant && seat !== player && element("span", { class: "call" }, "Tak!"),
    );
  }

  function drawLifting() {
    const amount = (count) =>
      button(String(count), () => pickUp(lift.square, count), {
        "aria-label": `Lift ${count}`,
        "aria-pressed": String(count === lift.count),
        "aria-keyshortcuts": count,
      });
    const choosing = !lift.dropped.length && counts(lift.square).length > 1;
    const pieces = lift.dropped.length ? hand : [...stacks[lift.square], ...hand];
    return [
      box(
        "lifting",
        drawPieces(`In hand: ${inWords(hand)}`, pieces, hand.length),
        button("Cancel", () => pickUp(), { "aria-keyshortcuts": "Escape" }),
      ),
      choosing
        ? box("buttons amounts", "Lift", counts(lift.square).reverse().map(amount))
        : element("p", { class: "muted" }, "Each press on a lit square drops the lowest piece."),
    ];
  }

  function drawLooked() {
    const pieces = stacks[local.looked];
    const { seat } = pieces.at(-1);
    const owner = moves.length && seat !== player ? ` Only ${names[seat]} can move it.` : "";
    return [
      box(
        "lifting",
        drawPieces(`The stack on ${local.looked}: ${inWords(pieces)}`, pieces),
        button("Close", () => pickUp(), { "aria-keyshortcuts": "Escape" }),
      ),
      element("p", { class: "muted" }, `${local.looked}, from the bottom up.${owner}`),
    ];
  }

  function drawControls() {
    if (lift) return drawLifting();
    if (local.looked) return drawLooked();
    const choice = (one) =>
      element(
        "button",
        {
          "data-key": one,
          "aria-disabled": String(!kinds.includes(one)),
          "aria-pressed": String(one === kind),
          "aria-keyshortcuts": KINDS[one],
          onclick: () => (kinds.includes(one) ? change({ kind: one }) : explainKind(one)),
        },
        element(
          "span",
          { class: "token" },
          piece({ seat: scene.opening ? 1 - player : player, kind: one }),
        ),
        capitalized(one),
      );
    const explainKind = (one) =>
      explain(KINDS[one] + Object.keys(stacks).find((square) => !stacks[square].length));
    const advice = !moves.length
      ? "Press a stack to see its pieces."
      : scene.opening
        ? "First, you place one for your opponent."
        : "Press an empty square, or a stack to lift it.";
    return [
      moves.length > 0 && box("buttons kinds", Object.keys(KINDS).map(choice)),
      element("p", { class: "muted" }, advice),
    ];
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
    box("pair", drawSeat(0), drawSeat(1)),
    box("tak-frame", labels("ranks", ranks), board, labels("files", files)),
    box("controls", drawControls()),
  );
}

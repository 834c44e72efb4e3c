// Taki's table. Each color also has a shape and a name, so none depends on sight of color.
import { arrowsIn, box, button, counted, element } from "../dom.js";
import { flyFrom } from "../motion.js";

const SUITS = { r: ["▲", "Red"], y: ["★", "Yellow"], g: ["■", "Green"], b: ["●", "Blue"] };
const MOST_CARDS_FLOWN = 6;
const MS_BETWEEN_CARDS = 70;

const suit = (color) => SUITS[color].join(" ");

function drawCard(tag, card, { class: classes = [], ...attributes } = {}) {
  const { color, sign, words, help } = card;
  const longest = Math.max(...sign.split(" ").map((word) => word.length));
  return element(
    tag,
    {
      class: ["card", `suit-${color ?? "none"}`, ...classes],
      "aria-label": words,
      title: help ? `${words}: ${help}` : words,
      ...attributes,
    },
    element("span", { class: "corner" }, color ? SUITS[color][0] : "✦"),
    element(
      "span",
      { class: ["face", sign.length > 2 && "word"], style: { "--letters": longest } },
      sign,
    ),
    element("span", { class: "name" }, color ? SUITS[color][1] : "Any"),
  );
}

// A card small enough for a line of text.
const drawChip = ({ color, sign, words }) =>
  element(
    "span",
    { class: `chip suit-${color ?? "none"}`, role: "img", "aria-label": words },
    color && SUITS[color][0],
    sign,
  );

function choiceInWords({ card, choice }, { scene, names }) {
  const { choices } = scene.hand.find(({ name }) => name === card);
  if (choices === "color") return suit(choice);
  return choices === "seat"
    ? names[choice]
    : choices[choice].replace(/^./, (first) => first.toUpperCase());
}

function actionInWords({ action }, { debt, answering }) {
  if (action === "draw") return debt ? `Draw ${counted(debt, "card")}` : "Draw a card";
  if (action === "pass") return answering ? "Let it happen" : "End my turn";
  return action === "close" ? "Close the run" : "Leave it open";
}

export function hintInWords(move, snapshot) {
  const { scene } = snapshot;
  if (!move.card) return `${actionInWords(move, scene)}.`;
  const { words } = scene.hand.find(({ name }) => name === move.card);
  const isAsked = move.choice && !scene.noRealChoice.includes(move.card);
  const choice = isAsked ? `, and choose ${choiceInWords(move, snapshot)}` : "";
  return `${move.call ? "Call “Last card!” and play" : "Play"} the ${words}${choice}.`;
}

// How the latest round was scored, until the reader has closed it.
function openSheet({ scene, at, log }, { local, settings }) {
  const sheet = scene.result && {
    ...scene.result,
    at: at - scene.result.movesAgo,
    cards: scene.cards,
  };
  if (at < log.length) return sheet?.at === at && (local.sheet ??= sheet);
  if (settings.sheet?.at > at) settings.sheet = null; // Its last move was taken back.
  if (sheet && sheet.at !== settings.sheet?.at) settings.sheet = sheet;
  if (local.hint && settings.sheet) settings.sheet.isClosed = true;
  return settings.sheet;
}

export function drawSheet(snapshot, actions) {
  const sheet = openSheet(snapshot, actions);
  if (!sheet || sheet.isClosed) return null;
  const [{ scene, seats, result, isVariant }, { render, seatBadge }] = [snapshot, actions];
  const viewer = seats.length > 1 ? null : snapshot.viewer;
  const { names, hands, points, totals, winner, worth, cards } = sheet;
  const chips = (some) => some.map((card) => drawChip(cards[card]));
  const drawRow = (name, seat) =>
    element(
      "tr",
      { class: seat === viewer && "own" },
      element(
        "th",
        { scope: "row" },
        element("strong", {}, name, seat === viewer && " (you)", " ", seatBadge(seat)),
        seat === winner
          ? box(
              "",
              "No cards left",
              sheet.lastCard.length > 0 && [", after ", chips(sheet.lastCard)],
            )
          : box("", chips(hands[seat])),
        hands[seat].length > 1 &&
          element("small", {}, hands[seat].map((card) => worth[card]).join(" + ")),
      ),
      element("td", {}, points[seat] > 0 ? `+${points[seat]}` : points[seat]),
      element("td", { class: totals[seat] === Math.min(...totals) && "lowest" }, totals[seat]),
    );
  const heads = ["Cards left", "Round", "Total"].map((words) => element("th", {}, words));
  const close = () => ((sheet.isClosed = true), render());
  const won = `${winner === viewer ? "You" : names[winner]} won round ${sheet.round}`;
  const isEnd = sheet.isLast && result;
  const aim = isVariant ? "" : `: the lowest total after round ${scene.rounds} wins`;
  return box(
    "panel sheet",
    element("h2", {}, isEnd ? result : won),
    element("p", {}, isEnd ? `${won}. Low is good.` : `Low is good${aim}.`),
    element("table", {}, element("tr", {}, heads), names.map(drawRow)),
    button(sheet.isLast ? "See the table" : `On to round ${sheet.round + 1}`, close, {
      class: "primary",
    }),
  );
}

// Lets the cards of the latest moves fly to where they are now drawn.
function animate(table, motions, viewer) {
  const [seats, pile] = [table.querySelectorAll(".taki-seat"), table.querySelector(".pile")];
  const { from } = motions.findLast((motion) => motion.from !== null) ?? {};
  if (from !== undefined)
    flyFrom(
      from === viewer ? table.querySelector(".hand") : seats[from],
      table.querySelector(".top"),
    );
  for (const [seat, count] of motions.flatMap(({ drawn }) => drawn)) {
    const isOwn = seat === viewer;
    const backs = Array.from({ length: isOwn ? 0 : count }, () => box("card back flown"));
    const cards = isOwn ? [...table.querySelectorAll(".hand .new")] : backs;
    cards.slice(0, isOwn ? undefined : MOST_CARDS_FLOWN).forEach((card, index) => {
      if (!isOwn) seats[seat].append(card);
      const flight = flyFrom(pile, card, MS_BETWEEN_CARDS * Math.min(index, MOST_CARDS_FLOWN));
      if (!isOwn) flight.onfinish = () => card.remove();
    });
  }
}

function drawSeats({ scene, names, seats, player, viewer, log, at, result }, { seatBadge }) {
  const drawSeat = (name, seat) =>
    box(
      ["taki-seat seat-box", seat === player && !(result && at === log.length) && "active"],
      element("strong", {}, seat === viewer && seats.length === 1 ? "You" : name),
      element(
        "span",
        { class: scene.counts[seat] === 1 && "alone" },
        counted(scene.counts[seat], "card"),
      ),
      element("small", {}, scene.standings[seat]),
      seatBadge(seat),
    );
  return box("taki-seats", names.map(drawSeat));
}

function drawFelt({ scene, moves, names }, { play, explain }) {
  const drawing = moves.find((move) => move.action === "draw");
  const pile = element(
    "button",
    {
      class: "card back pile",
      "data-key": "pile",
      "aria-disabled": String(!drawing),
      "aria-label": `Draw pile, ${counted(scene.pile, "card")}`,
      "aria-keyshortcuts": "D",
      onclick: () => (drawing ? play(drawing) : explain("draw")),
    },
    element("span", { class: "face" }, scene.pile),
  );
  const discards = box(
    "discards",
    scene.beneath.map((card) => drawCard("div", scene.cards[card], { "aria-hidden": "true" })),
    drawCard("div", scene.top, { class: ["top"], role: "img" }),
  );
  const facts = box(
    "facts",
    scene.color && element("span", { class: `badge suit-${scene.color}` }, suit(scene.color)),
    names.length > 2 && element("small", {}, scene.direction > 0 ? "Play goes →" : "← Play goes"),
    scene.rounds > 1 && element("small", {}, `Round ${scene.round}/${scene.rounds}`),
    element("p", { class: moves.length > 0 && scene.debt > 0 && "hit" }, scene.situation),
  );
  const drawLine = ({ words, cards, rest, hit }) =>
    element(
      "li",
      { class: hit && "hit" },
      words,
      cards.map((card) => [" ", drawChip(scene.cards[card])]),
      rest,
    );
  return box(
    "felt",
    box("middle", pile, discards, facts),
    element(
      "ul",
      { class: "news", "aria-label": "Since your last move" },
      scene.news.map(drawLine),
    ),
  );
}

// The hand, and the buttons for all that is not just a card.
function drawOwnSide(snapshot, { local, settings, play, explain, change, render }) {
  const { scene, moves, names, version } = snapshot;
  const hinted = moves.find((move) => move.text === local.hint);
  const mayCall = moves.some((move) => move.call);
  // Not in `local`, which a failed send empties. A call cannot be taken back, since it never harms.
  const hasCalled = settings.calledIn === version || Boolean(hinted?.call);

  function playsOf(card) {
    const plays = moves.filter((move) => move.card === card);
    const calls = plays.filter((move) => move.call);
    const quiet = plays.filter((move) => !move.call);
    // A variant may allow only the play with the call.
    return (hasCalled && calls.length) || !quiet.length ? calls : quiet;
  }

  const isHinted = (move) =>
    ["action", "card", "choice"].every((part) => move[part] === hinted?.[part]);

  function press({ name }) {
    const plays = playsOf(name);
    if (!plays.length) explain(name);
    else if (plays.length > 1 && !scene.noRealChoice.includes(name)) change({ card: name });
    else play(plays.find(isHinted) ?? plays[0]);
  }

  function drawHeld(card, index) {
    const isPlayable = playsOf(card.name).length > 0;
    const node = drawCard("button", card, {
      class: [
        isPlayable && "lit",
        card.isNew && "new",
        local.card === card.name && "origin",
        hinted?.card === card.name && "hinted",
      ],
      "data-key": `${card.name} ${index}`,
      "aria-disabled": String(!isPlayable),
      "aria-description": card.isNew && "new",
      onclick: () => press(card),
    });
    if (card.isNew) node.append(element("span", { class: "new-mark" }, "New"));
    return node;
  }

  function drawChoices() {
    const choice = (move) =>
      button(choiceInWords(move, snapshot), () => play(move), {
        class: ["lit", isColor && `suit-${move.choice}`, isHinted(move) && "hinted"],
      });
    const isColor = scene.hand.find(({ name }) => name === local.card).choices === "color";
    return [
      playsOf(local.card).map(choice),
      button("Cancel", () => change({ card: null }), { "aria-keyshortcuts": "Escape" }),
    ];
  }

  function drawAction(move) {
    const color = SUITS[scene.color]?.[1].toLowerCase();
    const meaning = {
      close: "Nobody can add to it",
      leave: `${moves.length > 1 ? "" : "Ends your turn. "}${names[scene.next]} may add ${color} cards`,
    }[move.action];
    const node = button(actionInWords(move, scene), () => play(move), {
      class: ["lit action", moves.length === 1 && "primary", move === hinted && "hinted"],
    });
    if (meaning) node.append(element("small", {}, meaning));
    return node;
  }

  const call = button("Last card!", () => ((settings.calledIn = version), render()), {
    class: "last-card",
    "aria-pressed": String(hasCalled),
    "aria-keyshortcuts": "L",
  });
  const breaker = scene.answering && playsOf("breaker")[0];
  const buttons = local.card
    ? drawChoices()
    : [
        breaker &&
          button("Break it", () => play(breaker), {
            class: ["primary lit", isHinted(breaker) && "hinted"],
          }),
        moves.filter((move) => !move.card).map(drawAction),
      ];
  const isStuck = moves.length > 0 && !moves.some((move) => move.card);
  const advice =
    mayCall && !hasCalled
      ? "Press Last card! first, or you will draw four."
      : isStuck && `You have no ${scene.answering ? "Breaker" : "card that fits"}.`;
  const hand = {
    class: ["hand", scene.hand.length > 10 && "large", isStuck && "stuck"],
    role: "group",
    "aria-label": "Your hand",
    onkeydown: arrowsIn(1),
  };
  return [
    box(
      "controls",
      box("buttons", mayCall && call, buttons),
      advice && element("p", { class: "muted" }, advice),
    ),
    element("div", hand, scene.hand.map(drawHeld)),
  ];
}

export function draw(snapshot, actions) {
  const [{ scene, at, viewer }, { settings }] = [snapshot, actions];
  const unseen = at - (settings.drawnAt ?? at);
  settings.drawnAt = at;
  const table = box(
    "taki",
    drawSeats(snapshot, actions),
    drawFelt(snapshot, actions),
    viewer !== null && drawOwnSide(snapshot, actions),
  );
  // By then the table is on the page, and has its places.
  if (unseen > 0) queueMicrotask(() => animate(table, scene.motions.slice(-unseen), viewer));
  return table;
}

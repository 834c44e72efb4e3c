// Taki's table. Each color also has a shape and a name, so none depends on sight of color.
import { arrowsIn, box, button, capitalized, counted, element } from "../dom.js";

const SUITS = { r: ["▲", "Red"], y: ["★", "Yellow"], g: ["■", "Green"], b: ["●", "Blue"] };
const ACTIONS = { pass: "Pass", close: "Close the run", leave: "Leave the run open" };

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

export function draw(
  { scene, moves, names, player, viewer, log, at, result },
  { local, play, change },
) {
  const mayCall = moves.some((move) => move.call);
  const hinted = moves.find((move) => move.text === local.hint);

  function playsOf(card) {
    const plays = moves.filter((move) => move.card === card);
    const calls = plays.filter((move) => move.call);
    const quiet = plays.filter((move) => !move.call);
    // A variant may allow only the play with the call.
    return (local.calling && calls.length) || !quiet.length ? calls : quiet;
  }

  function drawHeld(card, index) {
    const plays = playsOf(card.name);
    return drawCard("button", card, {
      class: [
        plays.length && "lit",
        local.card === card.name && "origin",
        hinted?.card === card.name && "hinted",
      ],
      "data-key": `${card.name} ${index}`,
      "aria-disabled": String(!plays.length),
      onclick: () =>
        plays.length && (plays.length > 1 ? change({ card: card.name }) : play(plays[0])),
    });
  }

  const drawSeat = (name, seat) =>
    box(
      ["taki-seat", seat === player && !(result && at === log.length) && "active"],
      element("strong", {}, seat === viewer ? `${name} (you)` : name),
      element(
        "span",
        { class: ["count", scene.counts[seat] === 1 && "alone"] },
        counted(scene.counts[seat], "card"),
      ),
      element("small", {}, scene.standings[seat]),
    );

  function drawControls() {
    if (local.card) {
      const { choices } = scene.hand.find((card) => card.name === local.card);
      const label = (choice) =>
        choices === "color"
          ? suit(choice)
          : choices === "seat"
            ? names[choice]
            : capitalized(choices[choice]);
      const choice = (move) =>
        button(label(move.choice), () => play(move), {
          class: ["lit", choices === "color" && `suit-${move.choice}`],
        });
      return [
        playsOf(local.card).map(choice),
        button("Cancel", () => change({ card: null }), { "aria-keyshortcuts": "Escape" }),
      ];
    }
    const breaker = scene.answering && playsOf("breaker")[0];
    const label = ({ action }) =>
      action === "draw"
        ? `Draw ${scene.debt || "a card"}`
        : scene.answering
          ? "Accept the +3"
          : ACTIONS[action];
    const other = (move) =>
      button(label(move), () => play(move), {
        class: ["lit", moves.length === 1 && "primary", move === hinted && "hinted"],
      });
    return [
      mayCall &&
        button("Last card!", () => change({ calling: !local.calling }), {
          class: "last-card",
          "aria-pressed": String(Boolean(local.calling)),
          "aria-keyshortcuts": "L",
        }),
      breaker && button("Break it", () => play(breaker), { class: "primary lit" }),
      moves.filter((move) => !move.card).map(other),
    ];
  }

  const drawing = moves.find((move) => move.action === "draw");
  const pile = element(
    "button",
    {
      class: "card back",
      "data-key": "pile",
      disabled: !drawing,
      "aria-label": `Draw pile, ${counted(scene.pile, "card")}`,
      "aria-keyshortcuts": "D",
      onclick: () => play(drawing),
    },
    element("span", { class: "face" }, scene.pile),
  );
  const badges = box(
    "badges",
    scene.color && element("span", { class: `badge suit-${scene.color}` }, suit(scene.color)),
    scene.debt > 0 && element("span", { class: "badge debt" }, `Debt ${scene.debt}`),
    names.length > 2 &&
      element("span", { class: "badge" }, scene.direction > 0 ? "Play goes →" : "← Play goes"),
  );
  const news = log.slice(Math.max(at - 2, 0), at).map(([, , words]) => words);
  return box(
    "taki",
    box("taki-seats", names.map(drawSeat)),
    box(
      "felt",
      element("small", {}, scene.heading),
      box("middle", pile, drawCard("div", scene.top, { role: "img" }), badges),
      element("p", {}, scene.situation),
      element("small", { class: "news", "aria-live": "polite" }, news.join(" ")),
    ),
    box(
      "controls",
      box("buttons", drawControls()),
      mayCall &&
        !local.calling &&
        !local.card &&
        element(
          "p",
          { class: "muted" },
          "Press Last card! before you play, or you will draw four.",
        ),
    ),
    element(
      "div",
      { class: "hand", role: "group", "aria-label": "Your hand", onkeydown: arrowsIn(1) },
      scene.hand.map(drawHeld),
    ),
  );
}

// The start page: a form for a new table, and the earlier ones.
import { ask, SECONDS_TO_CREATE } from "./api.js";
import { showRules } from "./dialogs.js";
import {
  box,
  button,
  capitalized,
  element,
  fill,
  labeled,
  notify,
  select,
  sentence,
} from "./dom.js";
import { drawEarlierGames } from "./earlier.js";
import { markSent } from "./presses.js";
import { drawStudies, openStudy } from "./study/opening.js";

// What fits into a message, as text and in Base64.
const [LARGEST_TEXT, LARGEST_BINARY] = [250_000, 190_000];
const CLOCKS = [
  [3, 2],
  [5, 3],
  [10, 5],
  [15, 10],
  [30, 20],
].map(([minutes, extra]) => [`${60 * minutes}+${extra}`, `${minutes} min + ${extra} s a move`]);

// What was typed, by the field's key. It outlasts a change of game, and is kept with the tab.
const draft = history.state?.draft ?? {};

function remember(key, value) {
  draft[key] = value;
  history.replaceState({ draft }, "");
}

// A field whose value is kept in the draft.
function kept(key, field, usual = "") {
  field.value = draft[key] ?? usual;
  if (field.selectedIndex < 0) field.value = usual;
  field.addEventListener("input", () => (draft[key] = field.value));
  field.addEventListener("change", () => remember(key, field.value));
  return field;
}

export async function showStart(main, signal) {
  const { games, earlier, studies } = await ask("home");
  if (signal.aborted) return;
  const details = box("details");
  const first = games.find(({ name }) => name === draft.game) ?? games[0];
  const choices = games.map((game) =>
    element(
      "label",
      { class: "choice" },
      element("input", {
        type: "radio",
        name: "game",
        value: game.name,
        checked: game === first,
        onchange: () => (remember("game", game.name), fill(details, form(game))),
      }),
      element("strong", {}, game.title),
      element("span", {}, game.about),
    ),
  );
  fill(details, form(first));
  const fresh = element(
    "section",
    { class: "panel" },
    element("h1", {}, "New game"),
    box("choices", choices),
    details,
  );
  fill(main, box("start", fresh, box("lists", drawEarlierGames(earlier), drawStudies(studies))));
}

function optionInput(game, { name, choices, default: usual }) {
  const key = `${game.name} option ${name}`;
  if (!choices.length) return kept(key, element("input", { name, placeholder: usual }));
  const values = choices.includes(usual) ? choices : [usual, ...choices];
  const entries = values.map((value) => [value, value]);
  return kept(key, select({ name }, entries), usual);
}

function seatRow(game, seat) {
  const label = game.seats[seat] ?? `Seat ${seat}`;
  const takers = [
    ["me", "Me"],
    ["friend", "A friend"],
    ...game.bots.map(([bot, text]) => [bot, `Bot: ${text}`]),
  ];
  const name = kept(
    `name ${seat}`,
    element("input", { placeholder: "Name", maxlength: 30, "aria-label": `${label}'s name` }),
  );
  const onchange = () => (name.hidden = !["me", "friend"].includes(taker.value));
  const taker = kept(
    `${game.name} seat ${seat}`,
    select({ onchange, "aria-label": label }, takers),
    seat ? game.defaultBot : "me",
  );
  onchange();
  return box("seat", element("span", {}, label), taker, name);
}

function form(game) {
  const options = game.options.map((one) => ({ ...one, input: optionInput(game, one) }));
  const isChosen = (one) => !["", one.default].includes(one.input.value.trim());
  const chosen = () =>
    Object.fromEntries(options.filter(isChosen).map(({ name, input }) => [name, input.value]));
  const fields = (some) =>
    some.map(({ name, input, help }) => labeled(capitalized(name), input, help));
  const [headlines, others] = [true, false].map((is) => options.filter((o) => o.headline === is));
  const clock = kept("clock", select({}, [["", "None"], ...CLOCKS]));
  const seats = box("seats");
  const text = kept(
    "text",
    element("textarea", {
      rows: 4,
      "aria-label": "A position or a game",
      placeholder: "Paste a position, a game or a link",
    }),
  );
  const problem = element("p", { class: "problem", role: "alert" });
  const play = element("button", { class: "primary" }, "Play");

  // A database is sent as it is. Anything else can be seen, and changed, as text.
  let binary = "";
  text.addEventListener("input", () => (binary = ""));
  const pasted = () => ({ game: game.name, options: chosen(), text: text.value, file: binary });

  async function openFile({ target }) {
    const [file] = target.files;
    if (!file) return;
    const isBinary = (await file.slice(0, 100).text()).includes("\0");
    const limit = isBinary ? LARGEST_BINARY : LARGEST_TEXT;
    const advice = "The command “boardgames replay” takes any size.";
    problem.textContent =
      file.size > limit ? `That file is over ${limit / 1000} KB. ${advice}` : "";
    if (file.size > limit) return (target.value = "");
    const bytes = new Uint8Array(isBinary ? await file.arrayBuffer() : 0);
    binary = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    remember("text", (text.value = isBinary ? "" : await file.text()));
  }

  async function study(wish) {
    try {
      if (wish && !text.value.trim() && !binary) throw new Error("first paste or open the puzzles");
      await openStudy(pasted(), wish);
    } catch (error) {
      problem.textContent = sentence(error.message);
    }
  }

  function resize() {
    const length = Number(options.find(({ name }) => name === "seats")?.input.value);
    const row = (_, seat) => seats.children[seat] ?? seatRow(game, seat);
    fill(seats, Array.from({ length: length || game.seats.length }, row));
  }

  async function submit(event) {
    event.preventDefault();
    markSent();
    [play.disabled, play.textContent] = [true, "Starting…"];
    const message = {
      ...pasted(),
      seats: [...seats.children].map(({ children: [, taker, name] }) => ({
        taker: taker.value,
        name: name.value,
      })),
      clock: clock.value,
    };
    try {
      const { token, warnings } = await ask("tables", message, SECONDS_TO_CREATE);
      remember("text", "");
      location.hash = token;
      notify(warnings.join("\n"));
    } catch (error) {
      problem.textContent = sentence(error.message);
      [play.disabled, play.textContent] = [false, "Play"];
    }
  }

  const rules = () =>
    showRules(`rules/${encodeURIComponent(game.name)}?${new URLSearchParams(chosen())}`);
  const folded = (title, open, ...children) =>
    element("details", { open }, element("summary", {}, title), children);
  resize();
  return element(
    "form",
    { onsubmit: submit, onchange: ({ target }) => target.name === "seats" && resize() },
    box("fields", fields(headlines), labeled("Clock", clock, "For each person.")),
    seats,
    others.length > 0 && folded("More rules", others.some(isChosen), box("fields", fields(others))),
    folded(
      "Start from a position or a file",
      Boolean(text.value),
      text,
      element("input", { type: "file", "aria-label": "Open a file", onchange: openFile }),
      game.hasEngine && button("Solve as puzzles", () => study("puzzles")),
    ),
    problem,
    box(
      "buttons",
      play,
      button("Analyze", () => study()),
      button("Rules", rules),
    ),
  );
}

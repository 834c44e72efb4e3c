// The start page: a form for a new table, and the earlier ones.
import { ask } from "./api.js";
import { box, button, capitalized, counted, element, fill, notify, rulesLink } from "./dom.js";

const LARGEST_FILE = 250_000;

export async function showStart(main, signal) {
  const { games, earlier } = await ask("home");
  if (signal.aborted) return;
  const details = box("details");
  const choices = games.map((game, index) =>
    element(
      "label",
      { class: "choice" },
      element("input", {
        type: "radio",
        name: "game",
        value: game.name,
        checked: index === 0,
        onchange: () => fill(details, form(game)),
      }),
      element("strong", {}, game.title),
      element("span", {}, game.about),
    ),
  );
  fill(details, form(games[0]));
  const fresh = element(
    "section",
    { class: "panel" },
    element("h1", {}, "New game"),
    box("choices", choices),
    details,
  );
  fill(main, box("start", fresh, earlierGames(earlier, games)));
}

function select(attributes, entries, chosen) {
  const options = entries.map(([value, label]) =>
    element("option", { value, selected: value === chosen }, label),
  );
  return element("select", attributes, options);
}

function optionField({ name, help, choices, default: usual }) {
  const entries = choices.map((choice) => [choice, choice]);
  if (!choices.includes(usual)) entries.unshift([usual, usual]);
  const input = choices.length
    ? select({ name }, entries, usual)
    : element("input", { name, placeholder: usual });
  return element("label", { class: "field" }, capitalized(name), input, element("small", {}, help));
}

function seatRow(game, seat) {
  const label = game.seats[seat] ?? `Seat ${seat}`;
  const takers = [
    ["me", "Me"],
    ["friend", "A friend"],
    ...game.bots.map(([bot, text]) => [bot, `Bot: ${text}`]),
  ];
  const name = element("input", {
    placeholder: "Name",
    maxlength: 30,
    hidden: seat > 0,
    "aria-label": `${label}'s name`,
  });
  const onchange = (event) => (name.hidden = !["me", "friend"].includes(event.target.value));
  return box(
    "seat",
    element("span", {}, label),
    select({ onchange, "aria-label": label }, takers, seat ? game.defaultBot : "me"),
    name,
  );
}

function form(game) {
  const fields = (headline) =>
    box("fields", game.options.filter((one) => one.headline === headline).map(optionField));
  const seats = box(
    "seats",
    game.seats.map((_, seat) => seatRow(game, seat)),
  );
  const text = element("textarea", {
    rows: 4,
    "aria-label": "A position or a game",
    placeholder: "Paste a position or a game, in the game's own notation or as JSON",
  });
  const problem = element("p", { class: "problem", role: "alert" });

  async function openFile({ target }) {
    const [file] = target.files;
    if (file?.size > LARGEST_FILE) notify("That file is too large for one game.");
    else if (file) text.value = await file.text();
  }

  function resize({ target }) {
    if (target.name !== "seats") return;
    const row = (_, seat) => seats.children[seat] ?? seatRow(game, seat);
    fill(seats, Array.from({ length: Number(target.value) }, row));
  }

  async function submit(event) {
    event.preventDefault();
    const typed = new FormData(event.target);
    const chosen = game.options.filter(
      (one) => !["", one.default].includes(typed.get(one.name).trim()),
    );
    try {
      const { token, warnings } = await ask("tables", {
        game: game.name,
        options: Object.fromEntries(chosen.map(({ name }) => [name, typed.get(name)])),
        seats: [...seats.children].map(({ children }) => ({
          taker: children[1].value,
          name: children[2].value,
        })),
        text: text.value,
      });
      location.hash = token;
      notify(warnings.join("\n"));
    } catch (error) {
      problem.textContent = error.message[0].toUpperCase() + error.message.slice(1);
    }
  }

  const folded = (title, ...children) =>
    element("details", {}, element("summary", {}, title), children);
  return element(
    "form",
    { onsubmit: submit, onchange: resize },
    fields(true),
    seats,
    game.options.some((one) => !one.headline) && folded("More rules", fields(false)),
    folded(
      "Start from a position or a file",
      text,
      element("input", { type: "file", "aria-label": "Open a file", onchange: openFile }),
    ),
    problem,
    box("buttons", element("button", { class: "primary" }, "Play"), rulesLink(game.name)),
  );
}

function earlierGames(tables, games) {
  const rows = tables.map((table) => {
    const when = new Date(table.changed * 1000).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const game = games.find(({ name }) => name === table.game);
    const labels = new Map(game?.bots);
    const names = table.players
      .filter(Boolean)
      .map((name) => labels.get(name)?.split(",")[0] ?? name);
    const facts = [counted(table.moves, "move"), when, names.join(", ")]
      .filter(Boolean)
      .join(" · ");
    const verb = table.over ? "Review" : table.role === "spectator" ? "Watch" : "Resume";
    async function remove() {
      if (!confirm("Delete this game for everyone?")) return;
      await ask(`links/${table.token}/delete`, {});
      row.remove();
    }
    const link = element(
      "a",
      { href: `#${table.token}` },
      element("strong", {}, `${verb} ${game?.title ?? table.game.split(":").at(-1)}`),
      element("small", {}, facts),
    );
    const row = element(
      "li",
      {},
      link,
      table.role === "me" && button("Delete", remove, { class: "quiet" }),
    );
    return row;
  });
  const list = rows.length
    ? element("ul", { class: "earlier" }, rows)
    : element("p", { class: "muted" }, "Games that you open in this browser appear here.");
  return element("section", { class: "panel" }, element("h2", {}, "Earlier games"), list);
}

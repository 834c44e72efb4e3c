// What a link shows in place of a table: an invitation, or a game that can no longer be opened.
import { ask } from "./api.js";
import { offer } from "./dialogs.js";
import { box, button, element, fill, listed, reroute, sentence } from "./dom.js";
import { confirmDelete } from "./earlier.js";
import { markSent } from "./presses.js";
import { SUPPLIED_DEAL } from "./status.js";

export function showInvitation(main, table) {
  const { token, title, names, seats, over, unusualRules, isSupplied, ownToken } = table;
  const name = element("input", { maxlength: 30, value: table.name });
  const take = element("button", { class: "primary" }, over ? "See the game" : "Take the seat");

  async function submit(event) {
    event.preventDefault();
    markSent();
    take.disabled = true;
    try {
      location.replace(`#${(await ask(`links/${token}/visit`, { name: name.value })).token}`);
    } finally {
      take.disabled = false;
    }
  }

  const others = names.filter((_, seat) => !seats.includes(seat));
  const remarks = [
    over && "This game is over, but there may be a rematch.",
    isSupplied && `${SUPPLIED_DEAL} The host may know all that is hidden.`,
    ...unusualRules.map(({ full }) => full),
  ];
  const form = element(
    "form",
    { class: "panel entrance", onsubmit: submit },
    element("h1", {}, `A seat for you in ${title}`),
    element("p", {}, `You would play with ${listed(others)}.`),
    remarks.map((words) => words && element("p", {}, words)),
    ownToken &&
      element(
        "p",
        { class: "problem" },
        "You already play at this table, and this link is for somebody else. ",
        element("a", { href: `#${ownToken}` }, "Go to your own seat"),
      ),
    element("label", { class: "field" }, "Your name", name),
    box("buttons", take),
    element("p", { class: "muted" }, "This invitation works once, for whoever presses the button."),
  );
  fill(main, form);
}

export function showBroken(main, { token, title, role, problem, may }) {
  const stop = () =>
    offer(
      "Stop this game for everyone?",
      [["Stop the game", () => ask(`links/${token}/stop`, {}).then(reroute)]],
      "Its file shows every hand, so it can be saved only after the end.",
    );
  const href = `api/links/${token}/record`;
  const ways = box(
    "buttons",
    may.download && element("a", { class: "button", href, download: true }, "Save JSON"),
    !may.download && may.stop && button("Stop it, to save it", stop),
    role === "me" && button("Delete", () => confirmDelete(token, () => (location.hash = ""))),
    element("a", { class: "button", href: "#" }, "Start page"),
  );
  const advice = "It opens again if the server is started with the game as it was.";
  fill(
    main,
    box(
      "panel entrance",
      element("h1", {}, `This game of ${title} cannot be opened`),
      element("p", {}, sentence(problem)),
      element("p", { class: "muted" }, advice),
      ways,
    ),
  );
}

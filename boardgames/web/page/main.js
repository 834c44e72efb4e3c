// After # comes a link's token, or study/ and a study's. Without either, this is the start page.
import "./presses.js";
import { ask, RequestError } from "./api.js";
import { closeDialogs } from "./dialogs.js";
import { box, button, element, fill, notify, sentence } from "./dom.js";
import { showBroken, showInvitation } from "./entrance.js";
import { showStart } from "./start.js";
import { showStudy } from "./study/page.js";
import { showTable } from "./table.js";

const main = document.querySelector("main");
let leaving;

async function showLink(token, signal) {
  const preview = await ask(`links/${token}/preview`, {});
  if (signal.aborted) return;
  if (preview.problem) return showBroken(main, preview);
  if (preview.isInvitation) return showInvitation(main, preview);
  await showTable(main, token, signal);
}

function showFailure({ message, status }) {
  const mayPass = !status || status === 429 || status >= 500;
  const ways = box(
    "buttons",
    // A browser does not fetch a script again once that has failed, short of a reload.
    mayPass && button("Try again", () => location.reload(), { class: "primary" }),
    element("a", { class: "button", href: "#" }, "Start page"),
  );
  fill(main, box("panel entrance", element("p", {}, sentence(message)), ways));
}

async function route() {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  const token = location.hash.match(/^#([\w-]+)/)?.[1];
  const [, study, wish] = location.hash.match(/^#study\/([\w-]+)\/?(\w*)/) ?? [];
  document.title = "boardgames";
  closeDialogs();
  fill(main, element("p", { class: "muted loading" }, "Waiting for the server…"));
  try {
    if (study) await showStudy(main, study, wish, signal);
    else await (token ? showLink(token, signal) : showStart(main, signal));
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => {
  notify(event.reason.message);
  if (event.reason instanceof RequestError) event.preventDefault();
});
route();

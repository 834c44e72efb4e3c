// Modal dialogs: questions, and the rules.
import { request } from "./api.js";
import { box, button, element } from "./dom.js";

export function showDialog(label, ...children) {
  const dialog = element(
    "dialog",
    { "aria-label": label, onclose: () => dialog.remove() },
    children,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const closeDialogs = () => document.querySelectorAll("dialog").forEach((one) => one.close());

// `answers` are pairs of a label and what to do. The focus starts on Cancel.
export function offer(question, answers, remark) {
  const answer = ([label, then]) => button(label, () => (dialog.close(), then()));
  const dialog = showDialog(
    question,
    element("h2", {}, question),
    remark && element("p", {}, remark),
    box("answers", answers.map(answer), button("Cancel", closeDialogs, { autofocus: true })),
  );
}

// In a dialog, so that the table stays connected and the form stays filled in.
export async function showRules(path) {
  const html = await (await request(path, { signal: AbortSignal.timeout(10_000) })).text();
  const rules = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  closeDialogs();
  const back = button("← Back", closeDialogs, { class: "way-back" });
  const dialog = showDialog("Rules", back, box("rules", ...rules.childNodes));
  dialog.classList.add("full");
  // It fills the screen, so the browser's Back button should close it.
  history.pushState({ ...history.state, isRules: true }, "");
  dialog.addEventListener("close", () => history.state?.isRules && history.back());
}

export const showTableRules = ({ path }) => showRules(`api/${path}/rules`);

addEventListener("popstate", closeDialogs);

// The part of the address after # is a link's token. Without one, this is the start page.
import { element, fill, notify } from "./dom.js";
import { showStart } from "./start.js";
import { showTable } from "./table.js";

const main = document.querySelector("main");
let leaving;

async function route() {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  const token = location.hash.match(/^#([\w-]+)/)?.[1];
  document.title = "boardgames";
  fill(main);
  try {
    await (token ? showTable(main, token, signal) : showStart(main, signal));
  } catch (error) {
    if (signal.aborted) return;
    fill(
      main,
      element("p", {}, `Sorry: ${error.message} `, element("a", { href: "#" }, "Start page")),
    );
  }
}

// A held Enter would otherwise play move after move.
addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
);
addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => {
  notify(event.reason.message);
  event.preventDefault();
});
route();

// Builds elements. Text only ever becomes text nodes, so no name can turn into markup.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style")
      Object.entries(value).forEach((pair) => node.style.setProperty(...pair));
    else if (name === "class") node.className = [value].flat().filter(Boolean).join(" ");
    else if (value || value === 0) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

export const box = (classes, ...children) => element("div", { class: classes }, ...children);

// The key lets `fill` give the focus back to the same button.
export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

export const select = (attributes, entries) =>
  element(
    "select",
    attributes,
    entries.map(([value, label]) => new Option(label, value)),
  );

export const labeled = (label, input, help) =>
  element(
    "label",
    { class: "field" },
    label,
    input,
    help !== undefined && element("small", {}, help),
  );

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

// Replaces what a node holds, and keeps the keyboard's place in it.
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement;
  node.replaceChildren(...present(children));
  if (!focused) return;
  const buttons = [...node.querySelectorAll("[data-key]:not(:disabled)")];
  const same = buttons.find((one) => one.dataset.key === focused.dataset.key);
  (same ?? node.querySelector(".lit") ?? node).focus({ preventScroll: true });
}

// Like `fill`, but leaves a node alone if it looks the same, so that no press or selection is lost.
export function update(node, ...children) {
  const fresh = [...box("", children).childNodes];
  const isSame = (child, index) => child.isEqualNode(node.childNodes[index]);
  if (fresh.length !== node.childNodes.length || !fresh.every(isSame)) fill(node, fresh);
}

// Lets the arrow keys move among a grid's buttons.
export function arrowsIn(columns) {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  return (event) => {
    if (!(event.key in steps)) return;
    const cells = [...event.currentTarget.querySelectorAll("button")];
    cells[cells.indexOf(document.activeElement) + steps[event.key]]?.focus();
    event.preventDefault();
  };
}

let fading;
export function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text && sentence(text);
  clearTimeout(fading);
  fading = setTimeout(() => (notice.textContent = ""), 4000 + 60 * text.length);
}

export function drawCopyable(label, value) {
  const onfocus = () => input.select();
  const input = element("input", { readonly: true, value, "aria-label": label, onfocus });
  const name = element("span", {}, label);
  async function copy() {
    input.select();
    await navigator.clipboard?.writeText(value);
    const words = navigator.clipboard ? "Copied." : "Copy the selected text.";
    // A dialog would cover a notice.
    if (input.closest("dialog")) name.textContent = `${label}: ${words}`;
    else notify(words);
  }
  return box("invitation", name, input, button("Copy", copy, { "data-key": label }));
}

export const dated = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const capitalized = (text) => text[0].toUpperCase() + text.slice(1).replaceAll("_", " ");

export const listed = (words) => new Intl.ListFormat("en").format(words);

// The server's messages are clauses.
export const sentence = (text) => text[0].toUpperCase() + text.slice(1).replace(/[^.!?…]$/, "$&.");

// Shows afresh whatever the address leads to.
export const reroute = () => dispatchEvent(new Event("hashchange"));

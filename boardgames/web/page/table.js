// A table: the game's own drawing, and around it what every game has.
import { ask, listen } from "./api.js";
import { box, button, capitalized, element, fill, notify, rulesLink } from "./dom.js";

async function loadTable(name) {
  const href = `tables/${name}.css`;
  const styled = new Promise((done) => {
    if (document.querySelector(`link[href="${href}"]`)) return done();
    document.head.append(element("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
  return (await Promise.all([import(`./tables/${name}.js`), styled]))[0];
}

export async function showTable(main, token, signal) {
  const path = `links/${token}`;
  const { publicUrl, token: own } = await ask(`${path}/visit`, {});
  if (own !== token) return location.replace(`#${own}`);
  let live = await ask(path);
  const { draw } = await loadTable(encodeURIComponent(live.table));
  if (signal.aborted) return;

  let past = null; // The earlier snapshot that is shown instead of the live one.
  let wanted = null; // The number of moves after which that should be.
  let local = {}; // What the player has begun, such as a lifted stack. Each move forgets it.
  const settings = {}; // What the player has chosen for the whole game.
  let connected = true;
  let movedIn = null; // The version in which a move was last sent.
  let advising = Promise.resolve();
  const status = element("h1", { class: "status", "aria-live": "polite" });
  const stage = element("section", { class: "stage", tabindex: -1 });
  const [tools, invitations, steps] = [box("buttons"), box("invitations"), box("buttons steps")];
  const log = element("ol", { class: "log" });

  const act = (action, message) => ask(`${path}/${action}`, { version: live.version, ...message });

  // A position takes one move. The next snapshot may come before or after this request's answer.
  async function play(move) {
    const { version } = live;
    if (movedIn === version) return;
    movedIn = version;
    try {
      await act("move", { move: move.text });
    } catch (error) {
      if (version === live.version) {
        [local, movedIn] = [{}, null];
        render();
      }
      throw error;
    }
  }

  // The server works out one piece of advice at a time. Advice on an earlier position is dropped.
  function advise(action, onAdvice) {
    const asking = local;
    const isCurrent = () => asking === local;
    advising = advising.then(async () => {
      try {
        const advice = isCurrent() && (await act(action));
        if (isCurrent()) onAdvice(advice);
      } catch (error) {
        if (isCurrent()) notify(error.message);
      }
    });
  }

  async function goTo(at) {
    const target = (wanted = at >= live.log.length ? null : Math.max(at, 0));
    const snapshot = target === null ? null : await ask(`${path}?at=${target}`);
    if (target !== wanted) return;
    if (snapshot && !live.result && snapshot.viewer !== live.viewer) return;
    past = snapshot;
    render();
  }

  const stepBy = (moves) => goTo((wanted ?? live.log.length) + moves);

  const change = (changes) => (Object.assign(local, changes), render());

  function showHint({ move }) {
    change({ hint: move });
    status.scrollIntoView({ block: "nearest" });
  }

  function headline() {
    if (!connected) return "Connection lost. Trying again…";
    if (past) return `After move ${past.at} of ${live.log.length}`;
    if (live.result) return live.result;
    const name = live.names[live.player];
    if (!live.moves.length)
      return live.bots[live.player] ? `${name} is thinking…` : `Waiting for ${name}`;
    return (
      (live.seats.length > 1 ? `${name} to move` : "Your turn") +
      (local.hint ? `. Try ${local.hint}` : "")
    );
  }

  // When several people share this screen, a hand stays hidden until its owner asks for it.
  function isCovered() {
    const { secrets, seats, viewer } = live;
    return secrets && seats.length > 1 && !live.result && settings.shown !== viewer;
  }

  function drawStage() {
    const snapshot = past ?? live;
    if (isCovered()) {
      const reveal = () => ((settings.shown = live.viewer), render());
      return box(
        "cover",
        button(`Show the hand of ${live.names[live.viewer]}`, reveal, {
          class: "primary",
        }),
      );
    }
    const actions = { local: past ? {} : local, settings, play, advise, change, render };
    if (!snapshot.base) return draw(snapshot, actions);
    // The script is the base game's, so it gets that game's seats and moves.
    const moves = snapshot.moves.filter((move) => !move.added);
    return [
      draw({ ...snapshot, ...snapshot.base, moves, isVariant: true }, actions),
      drawAdditions(snapshot),
    ];
  }

  function drawAdditions({ notes, moves }) {
    const offer = (move) =>
      button(capitalized(move.text), () => play(move), {
        class: ["lit", move.text === local.hint && "hinted"],
        "data-key": `added ${move.text}`,
      });
    const added = moves.filter((move) => move.added);
    return box(
      "additions",
      added.length > 0 && box("buttons", added.map(offer)),
      notes.map((note) => element("p", {}, note)),
    );
  }

  function drawTools() {
    const { may } = live;
    function download(format) {
      const href = `api/${path}/record?format=${encodeURIComponent(format)}`;
      return element("a", { class: "button", href, download: true }, `Save ${format}`);
    }
    const rematch = async () => (location.hash = (await act("rematch")).token);
    return [
      may.rematch &&
        button(live.rematchWaits ? "Go to the rematch" : "Rematch", rematch, { class: "primary" }),
      may.hint && !isCovered() && button("Hint", () => advise("hint", showHint)),
      may.undo && !isCovered() && button("Undo", () => act("undo")),
      may.resign && button("Resign", () => confirm("Resign this game?") && act("resign")),
      rulesLink(live.game),
      ...live.formats.map(download),
    ];
  }

  function drawInvitation({ seats, opened, token: theirs }) {
    const who = seats.length ? live.names[seats[0]] : "spectators";
    if (!theirs) return element("p", { class: "muted" }, `${who} has joined.`);
    const value = `${publicUrl ?? location.origin + location.pathname}#${theirs}`;
    const input = element("input", { readonly: true, value, onfocus: () => input.select() });
    async function copy() {
      input.select();
      await navigator.clipboard?.writeText(value);
      notify(navigator.clipboard ? "Copied." : "Copy the selected link.");
    }
    return element(
      "label",
      { class: ["invitation", seats.length && !opened && "awaited"] },
      element("span", {}, `Link for ${who}`),
      input,
      button("Copy", copy, { "data-key": who }),
    );
  }

  function drawReach() {
    const isLocal = !publicUrl && /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
    const isAwaited = live.invitations.some(({ seats, opened }) => seats.length && !opened);
    const words =
      "These links work only on this computer. For others, serve with --host and --public-url.";
    return isLocal && isAwaited && element("p", { class: "muted" }, words);
  }

  function drawLog() {
    const at = past?.at ?? live.log.length;
    const entry = ([seat, text, words], index) =>
      element(
        "li",
        { class: words && "wordy" },
        button(words || text, () => goTo(index + 1), {
          "data-key": index,
          title: live.names[seat],
          "aria-current": index + 1 === at && "step",
        }),
      );
    fill(log, live.log.map(entry));
    const current = log.querySelector("[aria-current]");
    log.scrollTop = current ? current.offsetTop - log.clientHeight / 2 : 0;
    const step = (label, name, moves, disabled) =>
      button(label, () => stepBy(moves), { "aria-label": name, title: name, disabled });
    fill(
      steps,
      step("«", "First move", -Infinity, !at),
      step("‹", "Back", -1, !at),
      step("›", "Forward", 1, !past),
      step("»", "Latest move", Infinity, !past),
    );
  }

  function render() {
    status.textContent = headline();
    status.classList.toggle("urgent", !past && live.moves.length > 0);
    document.title = `${headline()} · ${live.title}`;
    main.dataset.version = live.version;
    fill(stage, drawStage());
    fill(tools, drawTools());
    fill(invitations, live.invitations.map(drawInvitation), drawReach());
    drawLog();
  }

  function onSnapshot(snapshot) {
    // A stream begins with the present snapshot. Drawing it again would lose a press under way.
    if (connected && JSON.stringify(snapshot) === JSON.stringify(live)) return;
    if (snapshot.version !== live.version) local = {};
    if (snapshot.log.length < live.log.length || snapshot.viewer !== live.viewer)
      past = wanted = null;
    [live, connected] = [snapshot, true];
    render();
  }

  async function onLost() {
    connected = false;
    render();
    const refusal = await ask(path).catch((error) => error);
    if (refusal.status === 404) dispatchEvent(new Event("hashchange"));
  }

  function onKey(event) {
    if (
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.target.matches("input")
    )
      return;
    const moves = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (moves) stepBy(moves);
    else stage.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`)?.click();
  }

  fill(
    main,
    box(
      "table",
      status,
      stage,
      element(
        "aside",
        { class: "panel" },
        tools,
        invitations,
        element("h2", {}, "Moves"),
        log,
        steps,
      ),
    ),
  );
  render();
  addEventListener("keydown", onKey, { signal });
  listen(token, { onSnapshot, onLost, signal });
}

// A table: the game's own drawing, and around it what every game has.
import { ask } from "./api.js";
import { Badges } from "./badges.js";
import { box, element, fill, update } from "./dom.js";
import { drawLog, drawSteps, scrollToCurrent } from "./log.js";
import { drawPeople } from "./people.js";
import { dismissOldNotices, drawPrompts } from "./prompts.js";
import { drawStage, loadScript, onStageKey } from "./stage.js";
import { TableState } from "./state.js";
import { drawInfo, drawTopBar, headline } from "./status.js";
import { signalTurn } from "./tab.js";
import { drawMainTools, drawOtherTools } from "./tools.js";

export async function showTable(main, token, signal) {
  const { publicUrl, token: own } = await ask(`links/${token}/visit`, {});
  if (signal.aborted) return;
  if (own !== token) return location.replace(`#${own}`);
  const first = await ask(`links/${token}`);
  const script = await loadScript(first.table);
  if (signal.aborted) return;

  const table = new TableState(token, publicUrl, first, render);
  const badges = new Badges(table, signal);
  const status = element("h1", { class: "status", "aria-live": "polite" });
  const stage = element("section", { class: "stage", tabindex: -1 });
  const prompts = element("div", { class: "prompts", "aria-live": "polite" });
  const [info, tools, otherTools, people] = ["info", "tools", "buttons", "people"].map((name) =>
    box(name),
  );
  const log = element("ol", { class: "log" });

  function render(isNewPosition) {
    if (signal.aborted) return;
    const { live, past, trouble } = table;
    update(status, headline(table));
    status.classList.toggle("urgent", !past && !trouble && live.moves.length > 0);
    main.dataset.version = live.version;
    if (isNewPosition) {
      fill(stage, drawStage(table, script, badges));
      fill(log, drawLog(table));
      scrollToCurrent(log);
    }
    badges.update();
    update(info, drawInfo(table, script));
    update(prompts, drawPrompts(table));
    update(tools, drawSteps(table.shown.at > 0, Boolean(past), table.stepBy), drawMainTools(table));
    update(otherTools, drawOtherTools(table));
    update(people, drawPeople(table));
    signalTurn(table, signal);
  }

  const aside = element(
    "aside",
    { class: "panel" },
    otherTools,
    element("h2", {}, "Players"),
    people,
    element("h2", {}, "Moves"),
    log,
  );
  fill(
    main,
    box("table", box("play", drawTopBar(status), info, stage, box("dock", prompts, tools)), aside),
  );
  scrollTo(0, 0);
  dismissOldNotices(table);
  render(true);
  addEventListener("keydown", onStageKey(stage, table.stepBy), { signal });
  table.listen(signal);
}

/** Picking a crack, previewing its arc, launching, following and aborting. */
import { Refused, get, post } from "./api.js";
import {
  button,
  causeOf,
  element,
  field,
  fill,
  find,
  list,
  on,
  say,
  sleep,
  tell,
  words,
} from "./page.js";
import { drawPlan } from "./plan.js";
import { pictureIsFresh } from "./video.js";

const order = find("#order", HTMLFormElement);

/** @type {{target: Spot} | {target_m: number[]} | null} The point clicked, until a preview pins it to the wall. */
let pick = null;
/** @type {Spot | null} */
let marked = null;
/** @type {Preview | null} */
let preview = null;
/** @type {{id: number, plan: Preview} | null} */
let launched = null;
let obstacle = "";
let flying = false;
let launching = false;

function request() {
  const number = (/** @type {string} */ name) =>
    field(order, name).value ? Number(field(order, name).value) : null;
  return {
    ...pick,
    radius_m: number("radius_m"),
    views: number("views"),
    mode: field(order, "mode").value,
    name: field(order, "name").value,
  };
}

async function refreshPreview() {
  const asked = pick;
  if (!asked || flying || launching) return;
  const answer = await post("/missions/preview", request()).catch(causeOf);
  if (pick !== asked) return;
  preview = typeof answer === "string" ? null : answer;
  obstacle = preview ? "" : answer;
  if (preview) {
    pick = { target_m: preview.target_m };
    marked = preview.target;
  }
}

/** @param {Event} click */
function pickTarget(click) {
  if (!(click instanceof MouseEvent) || flying) return;
  if (!pictureIsFresh()) throw new Error("Wait for a live picture before picking a crack.");
  const box = element("frame").getBoundingClientRect();
  marked = {
    across: (click.clientX - box.left) / box.width,
    down: (click.clientY - box.top) / box.height,
  };
  pick = { target: marked };
  preview = null;
  return refreshPreview();
}

async function launch() {
  if (!preview) return;
  const plan = preview;
  launching = button("launch").disabled = true;
  try {
    launched = { id: (await post("/missions", request())).id, plan };
    pick = marked = preview = null;
  } finally {
    launching = false;
  }
}

/** Stopping twice is harmless, so it is sent until the agent answers, for a few seconds. */
async function abort() {
  tell("Aborting. Any stick also takes the vehicle back.");
  for (let attempt = 0; attempt < 10; attempt++) {
    const answer = await Promise.race([
      post("/missions/abort").catch((fault) =>
        fault instanceof Refused ? Promise.reject(fault) : sleep(500),
      ),
      sleep(500),
    ]);
    if (answer)
      return tell(answer.was_running ? "Handing the vehicle back." : "No mission is running.");
  }
  throw new Error("The agent has not answered the abort. Move a stick to take the vehicle back.");
}

export async function startMissions() {
  button("abort").hidden = false;
  on(button("abort"), "click", abort);
  on(element("frame"), "click", pickTarget);
  on(order, "change", refreshPreview);
  on(button("launch"), "click", launch);
  on(button("add-finding"), "click", async () =>
    tell(`Finding ${(await post("/findings", { target: marked })).id} is recorded.`),
  );
  const { radius_m, views, mode } = await get("/missions/defaults").catch(() => ({
    mode: "GUIDED",
  }));
  fill(order, { radius_m, views, mode });
  for (;;) {
    await sleep(1000);
    await refreshPreview();
  }
}

/** @param {DamStatus} dam */
export function showMission(dam) {
  const mission = dam.mission;
  flying = mission?.outcome === "RUNNING";
  const assisted = field(order, "mode").value === "ASSISTED";
  const problems = flying ? [] : (preview?.preflight ?? (assisted ? [] : dam.preflight));
  list("preflight", problems);
  if (mission && flying) {
    say("progress", `${mission.views} of ${mission.planned_views} views taken; ${mission.detail}`);
    say("cue", mission.detail);
    drawPlan(launched?.id === mission.id ? launched.plan : null, mission.vehicle, mission.views);
  } else {
    const last = mission
      ? `Mission ${mission.id}: ${words(mission.outcome)}${mission.reason ? `, ${words(mission.reason)}` : ""}. `
      : "";
    say(
      "progress",
      preview ? (problems.length ? "Not ready" : "Ready to launch") : `${last}Click a crack.`,
    );
    drawPlan(preview, preview?.vehicle ?? null, 0);
  }
  say("plan-note", flying ? "" : obstacle || (preview?.assumptions.join("; ") ?? ""));
  element("cue").hidden = !(flying && mission?.mode === "ASSISTED");
  element("marker").hidden = !marked || flying;
  if (marked)
    Object.assign(element("marker").style, {
      left: `${100 * marked.across}%`,
      top: `${100 * marked.down}%`,
    });
  button("launch").disabled =
    !preview || problems.length > 0 || flying || launching || !pictureIsFresh();
  button("add-finding").disabled = !marked || flying;
}

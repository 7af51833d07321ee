/** Signs in, follows the agent's status, and marks the page stale when that stops. */
import { followStatus, useToken } from "./api.js";
import { showDive, startDive } from "./dive.js";
import { showMission, startMissions } from "./mission.js";
import { element, find, list, on, say, words } from "./page.js";
import { showTurbine, startTurbine } from "./turbine.js";
import { markAge, play } from "./video.js";

const STALE_S = 2;

/** @type {Status | null} */
let latest = null;

// This clock less the agent's, at the quickest delivery so far. News that queued on a slow link is old, however lately it came.
let clockOffsetS = Infinity;

/** @param {Status} status */
function start(status) {
  find("main", HTMLElement).hidden = false;
  for (const part of document.querySelectorAll(`[data-job=${status.dam ? "dam" : "turbine"}]`))
    part.removeAttribute("hidden");
  play();
  if (status.dam) {
    startMissions();
    startDive();
  } else {
    startTurbine();
  }
}

/** @param {DamStatus} dam */
function showDam({ vehicle, cracks }) {
  const battery = vehicle?.battery_v ? `, ${vehicle.battery_v.toFixed(1)} V` : "";
  say(
    "summary",
    vehicle
      ? `${vehicle.armed ? "Armed" : "Disarmed"}, ${vehicle.mode}, ${vehicle.depth_m.toFixed(1)} m deep, ${vehicle.heading_deg.toFixed(0)}°${battery}`
      : "No telemetry",
  );
  const limit =
    cracks.smallest_width_mm && cracks.range_m
      ? `At ${cracks.range_m.toFixed(1)} m, cracks under ${cracks.smallest_width_mm.toFixed(1)} mm may not show.`
      : "The wall is far or its range unknown, so an empty overlay proves nothing.";
  say(
    "caption",
    cracks.status === "OK"
      ? `Red is crack, yellow hides the wall. ${limit}`
      : `UNKNOWN: the picture is ${words(cracks.reason ?? "")}.`,
  );
}

/** @param {Status} status */
function heard(status) {
  if (!latest) start(status);
  const restarted = latest && status.uptime_s < latest.uptime_s;
  // The offset may creep by a millisecond a time, as no two clocks keep step.
  clockOffsetS = Math.min(
    restarted ? Infinity : clockOffsetS + 0.001,
    performance.now() / 1000 - status.uptime_s,
  );
  if (performance.now() / 1000 - status.uptime_s - clockOffsetS > 30) clockOffsetS = Infinity;
  latest = status;
  list("warnings", status.warnings);
  if (status.dam) {
    showDam(status.dam);
    showMission(status.dam);
    showDive(status.dam, status.revisions);
  } else if (status.turbine) {
    showTurbine(status.turbine, status.revisions);
  }
}

function markStaleness() {
  if (!latest) return;
  const ageS = performance.now() / 1000 - clockOffsetS - latest.uptime_s;
  const stale = !(Math.abs(ageS) < STALE_S);
  document.body.classList.toggle("stale", stale);
  say(
    "link",
    !stale
      ? `Live${latest.recording ? ", recording" : ""}`
      : Number.isFinite(ageS)
        ? `No news for ${ageS.toFixed(0)} s`
        : "Connecting",
  );
  markAge(latest.camera.health);
}

function connect() {
  element("sign-in").hidden = true;
  followStatus(heard).catch(() => {
    say("link", "Signed out");
    element("sign-in").hidden = false;
  });
}

const linked = new URLSearchParams(location.hash.slice(1)).get("token");
if (linked) {
  useToken(linked);
  history.replaceState(null, "", "/");
}
document.addEventListener("submit", (event) => event.preventDefault());
on(element("sign-in"), "submit", () => {
  useToken(find("#token", HTMLInputElement).value);
  connect();
});
setInterval(markStaleness, 250);
connect();

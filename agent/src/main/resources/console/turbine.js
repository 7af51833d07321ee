/** The flag, each blade's cover, the evidence and commissioning. */
import { get, openReport, post, showFile } from "./api.js";
import { button, element, make, on, say, whenChanged, words } from "./page.js";

/**
 * @param {string} id
 * @param {string[]} files
 */
async function gallery(id, files) {
  const images = files.map((file) =>
    Object.assign(new Image(), { alt: file.includes("overlay") ? "Overlay" : "Frame" }),
  );
  element(id).replaceChildren(...images);
  await Promise.all(images.map((image, index) => showFile(image, files[index], 480)));
}

const loadEvidence = whenChanged(async () => {
  /** @type {Finding[]} */
  const [latest] = await get("/findings?limit=1");
  say(
    "evidence-title",
    latest
      ? `Evidence for the flag of ${latest.recorded_at.slice(0, 16).replace("T", " ")} UTC`
      : "Fouling has raised no flag",
  );
  await gallery("evidence", latest?.pictures.slice(0, 4) ?? []);
});

export function startTurbine() {
  on(button("acknowledge"), "click", () => post("/turbine/acknowledge"));
  on(
    button("cleaned"),
    "click",
    () => confirm("Lower the flag and restart the trend?") && post("/turbine/cleaned"),
  );
  on(button("turbine-report"), "click", () => openReport("kind=turbine"));
  on(button("take-samples"), "click", async () => {
    await gallery("samples", (await post("/turbine/samples")).files);
    button("accept").disabled = false;
  });
  on(button("accept"), "click", async () => {
    await post("/turbine/accept");
    button("accept").disabled = true;
    await gallery("samples", []);
  });
}

/**
 * @param {string} name
 * @param {Cover | null | undefined} cover
 * @param {number | null} trend
 */
function coverRow(name, cover, trend) {
  const bar = cover ? Object.assign(make("progress"), { max: 100, value: cover.percent }) : "";
  const figure = cover
    ? `${cover.percent.toFixed(0)}% (${cover.low_percent.toFixed(0)} to ${cover.high_percent.toFixed(0)})`
    : "unknown";
  return make(
    "tr",
    ...[name, figure, bar, trend === null ? "not yet" : `${trend.toFixed(1)} points a day`].map(
      (cell) => make("td", cell),
    ),
  );
}

/**
 * @param {TurbineStatus} turbine
 * @param {Record<string, number>} revisions
 */
export function showTurbine(turbine, revisions) {
  const { assessment, trend_points_per_day: trends, stator } = turbine;
  element("flag").dataset.flag = turbine.flag;
  say("flag", `${turbine.flag}${turbine.acknowledged ? ", acknowledged" : ""}`);
  const age =
    turbine.data_age_s === null
      ? "Not assessed yet."
      : `Assessed ${turbine.data_age_s.toFixed(0)} s ago.`;
  const state =
    turbine.status === "OK"
      ? `Fouling is ${words(turbine.grade ?? "")}.`
      : `${turbine.status}${turbine.reason ? `: ${words(turbine.reason)}` : ""}.`;
  say("turbine-state", `${state} ${age}`);
  say(
    "summary",
    stator.speed
      ? `${stator.speed.rpm.toFixed(1)} rpm, speed level ${stator.speed.level ?? "unknown"}`
      : `Rotor: ${words(stator.state)}`,
  );
  say("caption", "Red is fouling, green is clean blade.");
  element("blades").replaceChildren(
    ...trends.blades.map((trend, index) =>
      coverRow(String(index + 1), assessment?.blades[index]?.cover, trend),
    ),
    coverRow("Rotor", assessment?.rotor, trends.rotor),
  );
  button("acknowledge").disabled = turbine.flag !== "RAISED" || turbine.acknowledged;
  say(
    "commissioning",
    turbine.status === "UNCOMMISSIONED"
      ? "The flag does not work until you have checked this model's overlays."
      : "This model's overlays have been accepted.",
  );
  loadEvidence(`${revisions.findings}`);
}

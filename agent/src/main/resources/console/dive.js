/** The latest mission's result, and the dive's findings to review. */
import { get, openReport, post, showFile } from "./api.js";
import { button, element, field, fill, find, on, say, whenChanged, words } from "./page.js";

const diveForm = find("#dive", HTMLFormElement);

/** @type {Map<number, HTMLElement>} */
const rows = new Map();
let diveId = 0;
let missionId = 0;

/** @param {Measurement} size */
function describe(size) {
  const length = `${size.open_ended ? "At least " : ""}${size.length.value.toFixed(0)} ${size.unit} long`;
  const width = size.below_resolution
    ? `below resolution: under ${size.width.high.toFixed(1)} ${size.unit} wide`
    : `${size.width.value.toFixed(1)} ${size.unit} wide (${size.width.low.toFixed(1)} to ${size.width.high.toFixed(1)})`;
  return `${length}, ${width}${size.grade ? `, graded ${words(size.grade)}` : ""}`;
}

const loadResult = whenChanged(async () => {
  /** @type {Mission[]} */
  const [mission] = await get("/missions?limit=1");
  element("result").hidden = !mission || mission.outcome === "RUNNING";
  if (!mission || mission.outcome === "RUNNING") return;
  const survey = mission.survey;
  missionId = mission.id;
  say("result-title", `Mission ${mission.id}${mission.name ? `: ${mission.name}` : ""}`);
  say(
    "result-text",
    survey?.measurement
      ? describe(survey.measurement)
      : survey
        ? "No crack was measured at the target."
        : mission.views.length
          ? "Fusing the views"
          : "No view was taken.",
  );
  say("proposal", survey?.proposal ? `Left open: ${survey.proposal.reason}.` : "");
  button("follow").hidden = !survey?.proposal?.arc;
  const picture = find("#result-picture", HTMLImageElement);
  picture.removeAttribute("src");
  if (survey) await showFile(picture, survey.pictures[0], 640);
});

/** @param {number} id */
function addRow(id) {
  const row = find(
    "li",
    HTMLElement,
    document.importNode(find("#finding", HTMLTemplateElement).content, true),
  );
  const form = find("form", HTMLFormElement, row);
  on(form, "change", () =>
    post(`/findings/${id}`, {
      note: field(form, "note").value,
      station: field(form, "station").value,
      same_as: Number(field(form, "same_as").value),
    }),
  );
  for (const verdict of row.querySelectorAll("button"))
    on(verdict, "click", () => post(`/findings/${id}`, { state: verdict.value }));
  element("findings").prepend(row);
  rows.set(id, row);
  return row;
}

const loadFindings = whenChanged(async () => {
  /** @type {Finding[]} */
  const findings = diveId ? await get(`/dives/${diveId}/findings`) : [];
  for (const [id, row] of rows) {
    if (!findings.some((finding) => finding.id === id) && rows.delete(id)) row.remove();
  }
  for (const { id, crack, pictures } of findings) {
    if (!crack) continue;
    const row = rows.get(id) ?? addRow(id);
    const facts = [
      crack.depth_m && `${crack.depth_m.toFixed(1)} m deep`,
      crack.measurement && describe(crack.measurement),
    ];
    find("strong", HTMLElement, row).textContent = `Finding ${id}`;
    find("span", HTMLElement, row).textContent = facts.filter(Boolean).join(". ");
    fill(find("form", HTMLFormElement, row), {
      note: crack.review.note,
      station: crack.station,
      same_as: crack.review.same_as,
    });
    for (const verdict of row.querySelectorAll("button"))
      verdict.ariaPressed = String(verdict.value === crack.review.state);
    if (pictures[0] && row.dataset.picture !== pictures[0]) {
      row.dataset.picture = pictures[0];
      showFile(find("img", HTMLImageElement, row), pictures[0], 260).catch(
        () => delete row.dataset.picture,
      );
    }
  }
});

export function startDive() {
  on(diveForm, "change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    return post("/dives/current", {
      [target.name]: target.type === "number" ? target.valueAsNumber : target.value,
    });
  });
  on(
    button("new-dive"),
    "click",
    () => confirm("End this dive and start another?") && post("/dives"),
  );
  on(button("follow"), "click", () => post(`/missions/${missionId}/follow`));
  on(button("mission-report"), "click", () => openReport(`kind=mission&id=${missionId}`));
  on(button("dive-report"), "click", () => openReport("kind=dive"));
}

/**
 * @param {DamStatus} dam
 * @param {Record<string, number>} revisions
 */
export function showDive({ dive }, revisions) {
  diveId = dive?.id ?? 0;
  say(
    "dive-title",
    dive
      ? `Dive ${dive.id}${dive.area_seen_m2 ? `, ${dive.area_seen_m2.toFixed(1)} m² seen` : ""}`
      : "No dive is open",
  );
  fill(diveForm, {
    name: dive?.name ?? "",
    station: dive?.station ?? "",
    water_level_m: dive?.water_level_m ?? null,
  });
  loadFindings(`${diveId} ${revisions.findings}`);
  loadResult(`${revisions.missions}`);
}

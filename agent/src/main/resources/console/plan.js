/** The arc from above, as the pilot faces it: the wall at the top. Units are metres. */
import { find } from "./page.js";

/**
 * @param {string} tag
 * @param {string} kind
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, kind, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: kind, ...attributes }))
    made.setAttribute(name, String(value));
  return made;
}

/**
 * @param {Preview | null} preview
 * @param {Point | null} vehicle
 * @param {number} viewsTaken
 */
export function drawPlan(preview, vehicle, viewsTaken) {
  const plan = find("#plan", SVGSVGElement);
  plan.replaceChildren(shape("rect", "wall", { x: -99, y: -9, width: 198, height: 9 }));
  if (!preview) return;
  const reach = 0.25 + Math.max(...preview.path.map((point) => Math.hypot(point.x, point.y)));
  const dot = (/** @type {string} */ kind, /** @type {Point} */ at) =>
    shape("circle", kind, { cx: at.x, cy: at.y, r: reach / 22 });
  plan.setAttribute("viewBox", `${-reach} ${-reach / 8} ${2 * reach} ${reach * 1.125}`);
  plan.append(
    shape("rect", "clearance", { x: -99, y: 0, width: 198, height: preview.clearance_m }),
    ...preview.keep_outs.map((zone) =>
      shape("circle", "keep-out", { cx: zone.along_m, cy: zone.out_m, r: zone.radius_m }),
    ),
    shape("polyline", "path", {
      points: preview.path.map((point) => `${point.x},${point.y}`).join(" "),
    }),
    ...preview.viewpoints.map((point, index) =>
      dot(index < viewsTaken ? "viewpoint taken" : "viewpoint", point),
    ),
    dot("target", { x: 0, y: 0 }),
    ...(vehicle ? [dot("vehicle", vehicle)] : []),
  );
}

/** Live video. Each frame is asked for when the last has come, at a size that the link can carry. */
import { call, show } from "./api.js";
import { element, find, say, sleep } from "./page.js";

const STALE_MS = 1500;
const MIN_PERIOD_MS = 80;

// A frame in transit holds up whatever is behind it, so each must cross the link quickly.
const SLOW_MS = 250;
const QUICK_MS = 100;
const SIZES = [
  "width=240&quality=35",
  "width=320&quality=45",
  "width=480&quality=55",
  "width=640&quality=75",
];

let takenAtMs = -Infinity;

export const pictureIsFresh = () => performance.now() - takenAtMs < STALE_MS;

/** @param {string} cameraHealth */
export function markAge(cameraHealth) {
  const live = pictureIsFresh() && cameraHealth !== "FROZEN";
  const ageS = Math.round((performance.now() - takenAtMs) / 1000);
  element("picture").classList.toggle("old", !live);
  element("frame-age").hidden = live;
  say(
    "frame-age",
    cameraHealth === "FROZEN"
      ? "The picture is frozen"
      : Number.isFinite(ageS)
        ? `This picture is ${ageS} s old`
        : "No picture yet",
  );
}

export async function play() {
  const image = find("#frame", HTMLImageElement);
  image.onload = () =>
    element("picture").style.setProperty(
      "--shape",
      (image.naturalWidth / image.naturalHeight).toFixed(1),
    );
  let size = 1;
  let after = "";
  for (;;) {
    const askedMs = performance.now();
    try {
      const overlay = Number(find("#overlay", HTMLInputElement).checked);
      const reply = await call(`/frame?${SIZES[size]}&overlay=${overlay}&after=${after}`, {
        signal: AbortSignal.timeout(4000),
        priority: "low",
      });
      const answeredMs = performance.now();
      show(image, await reply.blob());
      const crossingMs = performance.now() - answeredMs;
      size = Math.max(
        0,
        Math.min(
          SIZES.length - 1,
          size + (crossingMs > SLOW_MS ? -1 : crossingMs < QUICK_MS ? 1 : 0),
        ),
      );
      after = reply.headers.get("Wrasse-Frame") ?? "";
      // Counted from the request, as the reply may have waited on the way.
      takenAtMs = askedMs - Number(reply.headers.get("Wrasse-Age-Ms"));
    } catch {
      size = 0;
      await sleep(300);
    }
    await sleep(askedMs + (document.hidden ? 1000 : MIN_PERIOD_MS) - performance.now());
  }
}

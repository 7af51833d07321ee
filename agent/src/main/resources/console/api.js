/** Calls to the agent. */
import { sleep } from "./page.js";

const PATIENCE_MS = 10_000;
const SILENT_STREAM_MS = 5000;

export class Refused extends Error {
  /**
   * @param {number} status
   * @param {string} cause
   */
  constructor(status, cause) {
    super(cause);
    this.status = status;
  }
}

/** @param {string} token */
export function useToken(token) {
  sessionStorage.setItem("token", token.trim());
}

/**
 * @param {string} path
 * @param {RequestInit & {headers?: Record<string, string>}} [options]
 */
export async function call(path, options = {}) {
  const reply = await fetch(`/api${path}`, {
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...options,
    headers: {
      ...options.headers,
      Authorization: `Bearer ${encodeURI(sessionStorage.getItem("token") ?? "")}`,
    },
  }).catch(() => Promise.reject(new Error("No answer from the agent.")));
  if (!reply.ok) throw new Refused(reply.status, (await reply.json()).error);
  return reply;
}

/** @param {string} path */
export async function get(path) {
  return (await call(path)).json();
}

/**
 * The key lets the browser send it again, after a cut, without it being done twice.
 * @param {string} path
 * @param {object} [body]
 */
export async function post(path, body = {}) {
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  return (
    await call(path, { method: "POST", headers, body: JSON.stringify(body), priority: "high" })
  ).json();
}

/**
 * Follows the event stream through cuts. It ends only by throwing, if the token is refused.
 * EventSource can't send a token, so the stream is read by hand.
 * @param {(status: Status) => void} heard
 */
export async function followStatus(heard) {
  for (;;) {
    const stop = new AbortController();
    let silence = setTimeout(() => stop.abort(), SILENT_STREAM_MS);
    try {
      const reply = await call("/events", { signal: stop.signal });
      const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
      let pending = "";
      for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
        clearTimeout(silence);
        silence = setTimeout(() => stop.abort(), SILENT_STREAM_MS);
        const events = (pending + part.value).split("\n\n");
        pending = events.pop() ?? "";
        const latest = events.at(-1);
        if (latest) heard(JSON.parse(latest.slice(latest.indexOf("{"))));
      }
    } catch (fault) {
      if (fault instanceof Refused && fault.status === 401) throw fault;
    } finally {
      clearTimeout(silence);
      stop.abort();
    }
    await sleep(500);
  }
}

/**
 * @param {HTMLImageElement} image
 * @param {Blob} picture
 */
export function show(image, picture) {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(picture);
}

// Pictures and reports come one at a time, so that an abort never waits for a free connection.
let downloads = Promise.resolve();

/** @param {string} path */
function download(path) {
  const done = downloads.then(async () =>
    (await call(path, { signal: AbortSignal.timeout(300_000), priority: "low" })).blob(),
  );
  downloads = done.then(
    () => {},
    () => {},
  );
  return done;
}

/**
 * @param {HTMLImageElement} image
 * @param {string} file its path in the data folder
 * @param {number} widthPx
 */
export async function showFile(image, file, widthPx) {
  show(image, await download(`/files/${file}?width=${widthPx}`));
}

/**
 * It opens in a window of its own, so that the abort button stays in view.
 * @param {string} query
 */
export async function openReport(query) {
  const opened = window.open("", "", "width=900,height=700");
  if (!opened) throw new Error("Allow this page to open windows, to see the report.");
  opened.document.body.textContent = "Fetching the report";
  try {
    opened.location.href = URL.createObjectURL(await download(`/report?${query}`));
  } catch (fault) {
    opened.close();
    throw fault;
  }
}

// Keeps parts of the page current. `data-live` lists the subjects that a part shows, and `data-source` is
// where to fetch it again. Notices name subjects only; a slow poll covers any that were missed.
import { headers } from "./page.js";

const POLL_WITH_STREAM = 30_000;
const POLL_WITHOUT_STREAM = 4_000;
const REST_BETWEEN_FETCHES = 120;
const fetching = new WeakSet();
const stale = new Set();
export let isStreaming = false;
let polledAt = Date.now();

export function announce(subjects) {
  for (const part of document.querySelectorAll("[data-live]")) {
    if (part.dataset.live.split(" ").some((subject) => subjects.includes(subject))) refresh(part);
  }
}

export function refreshChanged() {
  polledAt = Date.now();
  document.querySelectorAll("[data-live]").forEach((part) => refresh(part));
}

export function catchUp() {
  stale.forEach((part) => refresh(part));
}

const isInUse = (part) => part.querySelector("[data-editing], form[data-autosave].htmx-request");

export async function refresh(part, source = part.dataset.source) {
  part.dataset.source = source;
  if (!part.isConnected) return stale.delete(part);
  if (fetching.has(part) || isInUse(part)) return stale.add(part);
  stale.delete(part);
  fetching.add(part);
  try {
    const response = await fetch(source, { headers });
    const text = await response.text();
    if (!response.ok) part.dispatchEvent(new CustomEvent("gone", { bubbles: true, detail: response.status }));
    else if (isInUse(part) || part.dataset.source !== source) stale.add(part);
    else if (part.isConnected) await replace(part, text);
  } catch {
    // Offline. The poll tries again.
  }
  setTimeout(() => {
    fetching.delete(part);
    if (stale.has(part)) refresh(part);
  }, REST_BETWEEN_FETCHES);
}

async function replace(part, text) {
  await htmx.swap({ text, sourceElement: part, target: part, select: `#${part.id}`, swap: "outerMorph" });
  // A control that saves itself shows what the server has.
  part.querySelectorAll("form[data-autosave]").forEach((form) => form.reset());
}

/** `isWaiting` says whether a missed notice would matter enough to poll beside the stream. */
export function listen(isWaiting = () => true) {
  document.addEventListener("notice", ({ detail }) => {
    const subjects = detail.data.split(" ");
    announce(subjects);
    document.dispatchEvent(new CustomEvent("notices", { detail: subjects }));
  }, true);
  document.addEventListener("htmx:sse:after:connection", () => {
    isStreaming = true;
    refreshChanged();
  });
  for (const ending of ["htmx:sse:error", "htmx:sse:close"]) document.addEventListener(ending, () => (isStreaming = false));
  setInterval(() => {
    if (isStreaming && !isWaiting()) return;
    const wait = isStreaming ? POLL_WITH_STREAM : POLL_WITHOUT_STREAM;
    if (!document.hidden && Date.now() - polledAt >= wait) refreshChanged();
  }, 1000);
}

document.addEventListener("htmx:finally:request", () => setTimeout(catchUp));
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-load]");
  if (button) refresh(button.closest("[data-live]"), button.dataset.load);
});
// Someone may have been erased, merged or signed out. The page itself explains that best.
document.addEventListener("gone", ({ target, detail }) => {
  if (target.matches("main") && detail < 500) location.reload();
});

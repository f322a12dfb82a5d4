// What every request shares: its headers, and what happens when it works or fails.
import { announce, refreshChanged } from "./live.js";
import { headers, toast } from "./page.js";

const FAILED = document.body.dataset.failed ?? "That did not work. Check your connection and try again.";

export function errorIn(text) {
  try {
    return JSON.parse(text).error ?? { message: FAILED };
  } catch {
    return { message: FAILED };
  }
}

export function clearError(form) {
  form.querySelectorAll(".error, .result").forEach((slot) => slot.replaceChildren());
  form.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
}

function showError(source, error) {
  const form = source.closest("form");
  if (form?.matches("[data-autosave]")) form.reset();
  const message = form?.dataset.failure ?? error.message;
  const slot = form?.querySelector(".error");
  if (slot) slot.textContent = message;
  else toast(message, "failure");
  if (form?.elements.replacing && "replacing" in error) form.elements.replacing.value = error.replacing;
  const field = error.field && form?.elements[error.field];
  field?.setAttribute?.("aria-invalid", "true");
  field?.focus?.();
  if (form?.matches(".editor")) form.scrollIntoView({ block: "nearest" });
  if (error.code === "not_found") refreshChanged();
}

function finish(source, done) {
  const form = source.closest("form");
  if (form?.matches("[data-clears]")) form.reset();
  source.closest("dialog:not([data-stays])")?.close();
  source.dispatchEvent(new Event("done", { bubbles: true }));
  if (done.toast) toast(done.toast);
  announce(done.changed);
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  Object.assign(ctx.request.headers, headers);
  const form = ctx.sourceElement.closest("form");
  if (form) clearError(form);
});

document.addEventListener("htmx:after:request", (event) => {
  const { response, sourceElement, text } = event.detail.ctx;
  if (sourceElement.matches("[data-stream]")) return;
  if (response.status >= 400) {
    event.preventDefault();
    showError(sourceElement, errorIn(text));
  } else if (response.headers.has("Regulars-Done")) {
    finish(sourceElement, JSON.parse(response.headers.get("Regulars-Done")));
  } else if (sourceElement.matches("form[data-clears]")) {
    finish(sourceElement, { changed: ["page"] });
  }
});

document.addEventListener("htmx:error", ({ detail: { ctx, error } }) => {
  const wasReplaced = error?.name === "AbortError" && ctx?.sourceElement.hasAttribute("hx-sync");
  if (ctx && !wasReplaced && !ctx.sourceElement.matches("[data-stream]")) showError(ctx.sourceElement, { message: FAILED });
});

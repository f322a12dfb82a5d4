// The inbox page: the open row, drafts, and "Ask".
import "./assist.js";
import "./attention.js";
import "./composer.js";
import "./suggestions.js";
import { listen } from "./live.js";
import { onRender, toast } from "./page.js";

const composer = () => document.querySelector("form[data-composer]");
const draftKey = (url) => `draft ${url}`;

function saveDraft(url, text, role) {
  if (text) sessionStorage.setItem(draftKey(url), JSON.stringify({ text, role }));
  else sessionStorage.removeItem(draftKey(url));
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-composer]");
  if (form) saveDraft(form.getAttribute("action"), form.elements.text.value, form.elements.role.value);
});

document.addEventListener("undelivered", ({ detail: { url, body } }) => {
  saveDraft(url, body.get("text"), body.get("role"));
  toast("A message in another conversation was not sent. It is back in that reply box.", "failure");
});

let shown;
onRender(() => {
  const open = document.querySelector("[data-conversation]");
  for (const row of document.querySelectorAll("a.row")) {
    row.ariaCurrent = row.dataset.row === open?.dataset.conversation ? "true" : null;
  }
  if (open === shown) return;
  shown = open;
  const form = composer();
  if (!form) return;
  const draft = JSON.parse(sessionStorage.getItem(draftKey(form.getAttribute("action"))));
  if (draft) [form.elements.text.value, form.elements.role.value] = [draft.text, draft.role];
});

export function putInReplyBox(text) {
  const { role, text: box } = composer().elements;
  if (role.value === "note" && box.value.trim()) return toast("Send or clear your private note first.", "failure");
  role.value = "agent";
  box.value = [box.value.trimEnd(), text].filter(Boolean).join("\n");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  document.querySelector("[data-conversation]").classList.remove("shows-details");
  box.focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-composer] [name=role]") && !document.activeElement.matches("[name=role]:focus-visible")) composer().elements.text.focus();
  const ask = target.closest("[data-ask]");
  if (ask) putInReplyBox(ask.dataset.ask);
  if (target.closest("[data-toggles-details]")) target.closest("[data-conversation]").classList.toggle("shows-details");
});

document.addEventListener("gone", ({ target, detail }) => {
  if (detail === 404 && target.closest("[data-conversation]")) location.assign("/");
});

const bulk = document.getElementById("bulk");
const countPicked = () => bulk && (bulk.querySelector("output").value = document.querySelectorAll("[form=bulk]:checked").length);
document.addEventListener("change", countPicked);
onRender(countPicked);

// The list brings the labels as they are now. The menu follows, but not while a choice is being made in it.
onRender(() => {
  const group = document.getElementById("bulk-labels");
  if (!group || group.querySelector(":checked") || document.activeElement === group.parentElement) return;
  const names = [...document.querySelectorAll("#list [data-label]")].map((link) => link.textContent);
  group.replaceChildren(...names.map((name) => new Option(name, `label:${name}`)));
  group.hidden = !names.length;
});

listen();

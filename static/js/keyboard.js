// Shortcuts and the command palette. Both only press what is on the page: see `data-key-binding` and `data-command`.
import { offer, steer } from "./choices.js";
import { toast } from "./page.js";

const palette = document.getElementById("palette");
const box = palette.querySelector("input");
const list = document.getElementById("commands");

function showCommands() {
  const typed = box.value.trim();
  const words = typed.toLowerCase().split(/\s+/);
  const run = (action) => () => (palette.close(), action());
  const commands = [...document.querySelectorAll("[data-command]")]
    .filter(({ dataset }) => words.every((word) => dataset.command.toLowerCase().includes(word)))
    .sort((a, b) => Boolean(b.closest("#work")) - Boolean(a.closest("#work")))
    .map((element) => ({ label: element.dataset.command, hint: element.dataset.keyBinding, pick: run(() => element.click()) }));
  const search = { label: `Search for “${typed}”`, pick: run(() => location.assign(`/search?${new URLSearchParams({ q: typed })}`)) };
  offer(list, box, typed ? [...commands, search] : commands);
}

box.addEventListener("input", showCommands);
box.addEventListener("keydown", (event) => steer(list, box, event));

let lastPlace = 0;
function move(step) {
  const rows = [...document.querySelectorAll("a.row[data-row]")];
  // The focused row comes first, since its conversation may still be loading.
  const id = document.activeElement.dataset.row ?? document.querySelector("[data-conversation]")?.dataset.conversation;
  const at = rows.findIndex((row) => row.dataset.row === id);
  // A resolved conversation leaves the list, and the one that took its place is next.
  lastPlace = Math.max(0, Math.min(rows.length - 1, at < 0 ? lastPlace + Math.min(step, 0) : at + step));
  rows[lastPlace]?.focus();
  if (lastPlace !== at) rows[lastPlace]?.click();
}

const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  x: () => document.querySelector("a.row[aria-current]")?.parentElement.querySelector("input[form=bulk]")?.click(),
  "/": () => {
    const search = document.querySelector("input[type=search]");
    if (search) search.focus();
    else location.assign("/search");
  },
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "k" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    box.value = "";
    palette.showModal();
    return showCommands();
  }
  if (key === "Escape" && target.matches("[data-composer] textarea")) return document.getElementById("main").focus();
  // The focus can linger for a moment in a dialog that has just closed.
  const isTyping = target.matches("textarea, select, input:not([type=checkbox], [type=radio])") && !target.closest("dialog:not([open])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  const bound = [...document.querySelectorAll("[data-key-binding]")].find(({ dataset }) => dataset.keyBinding === key);
  if (!bound && !KEYS[key]) return;
  event.preventDefault();
  if (bound) bound.click();
  else KEYS[key]();
});

const notifies = document.querySelector("[data-notifies]");
notifies.hidden = window.Notification?.permission !== "default";
notifies.addEventListener("click", async () => {
  const isAllowed = (await Notification.requestPermission()) === "granted";
  toast(isAllowed ? "While the inbox is open in a tab, you are told of new work." : "The browser did not allow notifications.");
  notifies.hidden = true;
});

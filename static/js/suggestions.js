// Saved replies after "/", and teammates after "@" in a private note.
import { offer, steer } from "./choices.js";

const list = () => document.getElementById("suggestions");
const entries = (id) => [...document.getElementById(id).options];

document.addEventListener("input", ({ target: box }) => {
  if (!box.matches("[data-composer] textarea")) return;
  const [, sign, typed = ""] = box.value.slice(0, box.selectionStart).match(/(?:^|\s)([/@])(\S*)$/) ?? [];
  const insert = (text) => () => {
    box.setRangeText(text, box.selectionStart - typed.length - 1, box.selectionStart, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const fits = ({ text }) => text.toLowerCase().includes(typed.toLowerCase());
  let choices = [];
  if (sign === "/") {
    choices = entries("saved-replies").filter(fits).map(({ text, value }) => ({ label: `/${text}`, hint: value, pick: insert(value) }));
  } else if (sign === "@" && box.form.elements.role.value === "note") {
    choices = entries("team").filter(fits).map(({ text }) => ({ label: text, pick: insert(`@${text} `) }));
  }
  offer(list(), box, choices.slice(0, 30));
});

document.addEventListener(
  "keydown",
  (event) => {
    if (!event.target.matches("[data-composer] textarea") || list().hidden) return;
    if (event.key === "Escape") {
      event.stopPropagation();
      offer(list(), event.target, []);
    } else steer(list(), event.target, event);
  },
  true,
);

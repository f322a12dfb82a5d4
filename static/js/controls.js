// Dialogs, menus, inline editors and copy buttons.
import { catchUp } from "./live.js";
import { onRender, toast } from "./page.js";
import { clearError } from "./requests.js";

function closeEditor(holder) {
  holder.removeAttribute("data-editing");
  holder.querySelector("[data-edit]").focus();
}

function cancelEditor(holder) {
  const form = holder.querySelector("form.editor");
  form.reset();
  clearError(form);
  closeEditor(holder);
  catchUp();
}

const CLICKS = {
  "[data-opens]": (button) => document.getElementById(button.dataset.opens).showModal(),
  "[data-closes]": (button) => button.closest("dialog").close(),
  "[data-edit]": (button) => {
    const holder = button.closest(".editable");
    holder.toggleAttribute("data-editing", true);
    holder.querySelector("form.editor :is(input:not([type=hidden]), select, textarea)").focus();
    holder.scrollIntoView({ block: "nearest" });
  },
  "[data-cancel]": (button) => cancelEditor(button.closest(".editable")),
  "[data-copies]": async (button) => {
    const source = document.getElementById(button.dataset.copies);
    getSelection().selectAllChildren(source);
    await navigator.clipboard?.writeText(source.textContent.trim());
    toast(navigator.clipboard ? "Copied." : "Selected. Copy it with your keyboard.");
  },
};

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.querySelector("summary").contains(target)) menu.open = false;
  }
  for (const [selector, action] of Object.entries(CLICKS)) {
    const element = target.closest(selector);
    if (element) action(element);
  }
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  target.closest("details.menu")?.removeAttribute("open");
  const holder = target.closest("[data-editing]");
  if (holder) cancelEditor(holder);
});

document.addEventListener("done", ({ target }) => {
  const holder = target.closest("[data-editing]");
  if (holder) closeEditor(holder);
});

// A dialog that the server sent opens when it arrives, and goes when it closes.
onRender(() => document.querySelector("#dialog > dialog:not([open])")?.showModal());
document.addEventListener(
  "close",
  ({ target }) => {
    if (!target.matches("#dialog > dialog")) return;
    target.remove();
    document.querySelectorAll("form[data-asks-first]").forEach((form) => form.reset());
  },
  true,
);

document.addEventListener("htmx:confirm", (event) => {
  const { ctx, issueRequest, dropRequest } = event.detail;
  if (!ctx.confirm) return;
  event.preventDefault();
  const dialog = document.getElementById("confirm");
  const { confirmTitle, confirmLabel } = ctx.sourceElement.dataset;
  dialog.querySelector("h2").textContent = confirmTitle;
  dialog.querySelector("p").textContent = ctx.confirm;
  dialog.querySelector("[value=yes]").textContent = confirmLabel;
  dialog.returnValue = "";
  dialog.addEventListener("close", () => (dialog.returnValue === "yes" ? issueRequest() : dropRequest()), { once: true });
  dialog.showModal();
});

// The second click of a double click on "Resolve" can land on the "Reopen" that took its place.
document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("[data-single-click]") && event.stopPropagation(), true);

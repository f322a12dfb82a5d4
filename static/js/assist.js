// AI Assist. Its text goes in as if typed, so that undo brings the draft back.
import { headers, toast } from "./page.js";
import { clearError, errorIn } from "./requests.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-assist] [data-task]");
  if (!button) return;
  const { form } = button;
  const box = form.elements.text;
  const slot = form.querySelector(".error");
  const body = new URLSearchParams({ ...button.dataset, text: box.value });
  clearError(form);
  box.readOnly = true;
  toast("Writing…");
  const response = await fetch(button.closest("[data-assist]").dataset.assist, { method: "POST", body, headers }).catch(() => null);
  const text = (await response?.text()) ?? "";
  box.readOnly = false;
  if (!response?.ok) return slot.replaceChildren(errorIn(text).message);
  if (!box.isConnected) return;
  box.focus();
  box.select();
  document.execCommand("insertText", false, JSON.parse(text).text);
  toast("Read it before you send it. Undo brings your draft back.");
});

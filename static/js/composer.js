// The reply box. A message shows at once, and carries a key so that sending it again never doubles it.
import { choose } from "./files.js";
import { announce, isStreaming } from "./live.js";
import { headers, onRender } from "./page.js";
import { clearError, errorIn } from "./requests.js";

export const randomKey = (bytes = 16) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const MOST_FILES = 10;
const STREAM_TAKES = 1000;
// One after another, so that messages arrive in the order they were written.
let queue = Promise.resolve();

async function deliver(bubble, url, body) {
  bubble.dataset.state = "sending";
  let text = "";
  try {
    const response = await fetch(url, { method: "POST", body, headers, signal: AbortSignal.timeout(90_000) });
    if (response.ok) {
      bubble.dispatchEvent(new Event("delivered", { bubbles: true }));
      // The stream tells of it too, which spares a busy desk fetching everything twice.
      const { changed } = JSON.parse(response.headers.get("Regulars-Done"));
      return isStreaming ? setTimeout(() => bubble.isConnected && announce(changed), STREAM_TAKES) : announce(changed);
    }
    text = await response.text();
    if (response.status === 401) bubble.dispatchEvent(new CustomEvent("gone", { bubbles: true, detail: 401 }));
  } catch {
    // Shown below, like any other failure.
  }
  bubble.dataset.state = "failed";
  bubble.querySelector(".reason").textContent = errorIn(text).message;
  if (!bubble.isConnected) document.dispatchEvent(new CustomEvent("undelivered", { detail: { url, body } }));
}

export function send(form, text, body = new FormData(form)) {
  const key = randomKey();
  body.set("text", text);
  body.set("key", key);
  const bubble = document.getElementById("unsent").content.firstElementChild.cloneNode(true);
  bubble.dataset.unsent = key;
  bubble.classList.add(body.get("role") ?? "customer");
  bubble.querySelector(".text").textContent = text || body.getAll("files").map((file) => file.name).join(", ");
  const attempt = () => (queue = queue.then(() => deliver(bubble, form.getAttribute("action"), body)));
  bubble.querySelector("button").addEventListener("click", attempt);
  document.getElementById("outbox").append(bubble);
  bubble.closest(".scroller").scrollTop = 0;
  attempt();
}

document.addEventListener("submit", (event) => {
  const form = event.target.closest("form[data-composer]");
  if (!form) return;
  event.preventDefault();
  const box = form.elements.text;
  const text = box.value.trim();
  const files = [...(form.elements.files?.files ?? [])];
  clearError(form);
  if ([...text].length > Number(form.dataset.longest)) {
    form.querySelector(".error").textContent = form.dataset.tooLong;
  } else if (files.length > MOST_FILES || files.reduce((sum, file) => sum + file.size, 0) > Number(form.dataset.largest)) {
    form.querySelector(".error").textContent = form.dataset.tooLarge;
  } else if (text || files.length) {
    send(form, text);
    if (files.length) choose(form, []);
    box.value = "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  box.focus();
});

document.addEventListener("keydown", (event) => {
  // Safari ends a composition before its Enter arrives, and marks that Enter with 229.
  const isComposing = event.isComposing || event.keyCode === 229;
  const sends = event.key === "Enter" && !event.shiftKey && !isComposing && !event.defaultPrevented;
  if (sends && event.target.matches("[data-composer] textarea")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

/** Calls back every few seconds while somebody types. */
export function whileTyping(callback) {
  let toldAt = 0;
  document.addEventListener("input", ({ target, isTrusted }) => {
    if (!isTrusted || !target.matches("[data-composer] textarea") || Date.now() - toldAt < 3000) return;
    toldAt = Date.now();
    callback(target.form);
  });
}

onRender(() => {
  for (const bubble of document.querySelectorAll("[data-unsent]")) {
    if (document.querySelector(`[data-key="${bubble.dataset.unsent}"]`)) bubble.remove();
  }
});

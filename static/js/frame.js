// Inside the widget's frame. The page around it says who is visiting; the session lives only in memory.
import { send, whileTyping } from "./composer.js";
import { listen, refresh } from "./live.js";
import { headers, onRender, ping } from "./page.js";
import { errorIn } from "./requests.js";

const chat = document.getElementById("chat");
const problem = document.getElementById("problem");
const tell = (message) => parent.postMessage({ regulars: message }, "*");
// Most open chats are idle, and thousands of them polling would be most of the desk's work.
const WAITS_FOR = 10 * 60_000;
let visitor, wroteAt = 0;
document.addEventListener("delivered", () => (wroteAt = Date.now()));

async function openSession() {
  const body = new URLSearchParams(visitor);
  const response = await fetch(document.body.dataset.session, { method: "POST", body, headers }).catch(() => null);
  const text = (await response?.text()) ?? "";
  problem.textContent = response?.ok ? "" : errorIn(text).message;
  if (!response?.ok) return false;
  const { session } = JSON.parse(text);
  headers["Regulars-Visitor"] = document.getElementById("portal").elements.session.value = session;
  return true;
}

addEventListener("message", async ({ source, data }) => {
  if (source !== parent) return;
  if (data.regulars === "focus") document.querySelector("textarea").focus();
  if (data.regulars !== "visitor" || visitor) return;
  visitor = { browser: data.browser, identity: data.identity };
  if (!(await openSession())) return;
  await refresh(chat);
  document.querySelector("[data-composer] fieldset").disabled = false;
  tell("started");
  document.body.append(document.getElementById("stream").content);
  htmx.process(document.body);
  listen(() => Date.now() - wroteAt < WAITS_FOR);
});

document.addEventListener("gone", ({ detail }) => detail === 401 && openSession());
document.getElementById("close").addEventListener("click", () => tell("close"));
document.addEventListener("keydown", ({ key }) => key === "Escape" && tell("close"));

chat.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-says]")) return;
  target.parentElement.hidden = true;
  send(document.querySelector("[data-composer]"), target.textContent);
});

const typing = document.getElementById("typing");
let typingEnds;
document.addEventListener("notices", ({ detail: subjects }) => {
  if (!subjects.includes("typing") && !subjects.includes("chat")) return;
  typing.hidden = subjects.includes("chat");
  clearTimeout(typingEnds);
  typingEnds = setTimeout(() => (typing.hidden = true), 5000);
});
whileTyping((form) => ping(form.dataset.typing));

let lastAnswer;
onRender(() => {
  const answer = chat.dataset.lastAnswer;
  if (lastAnswer !== undefined && answer !== lastAnswer) tell("answer");
  lastAnswer = answer;
});

tell("ready");

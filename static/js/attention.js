// What has been read, who else is here or typing, and the notification for new work.
import { whileTyping } from "./composer.js";
import { refresh } from "./live.js";
import { onRender, ping } from "./page.js";

const HEARTBEAT = 10_000;
const LASTS = { viewing: HEARTBEAT + 5000, typing: 5000 };
const { me } = document.getElementById("main").dataset;
const openId = () => document.querySelector("[data-conversation]")?.dataset.conversation;
const tell = (what, values) => openId() && !document.hidden && ping(`/conversations/${openId()}/${what}`, values);
const nameOf = (id) => document.querySelector(`#team [value="${id}"]`)?.text ?? (id === "0" ? "The customer" : "A colleague");
const seenUntil = new Map();

function showPresence() {
  const doing = new Map();
  for (const [subject, until] of seenUntil) {
    const [verb, conversation, who] = subject.split(":");
    if (until < Date.now()) seenUntil.delete(subject);
    else if (conversation === openId() && who !== me && doing.get(who) !== "typing") doing.set(who, verb);
  }
  const text = [...doing].map(([who, verb]) => `${nameOf(who)} is ${verb === "typing" ? "typing…" : "also here"}`).join(" · ");
  const line = document.getElementById("presence");
  if (line && line.textContent !== text) line.textContent = text;
}

document.addEventListener("notices", ({ detail: subjects }) => {
  for (const subject of subjects) {
    const [verb, conversation, who] = subject.split(":");
    // Answering a newcomer spares them the wait for the next heartbeat.
    if (verb === "viewing" && conversation === openId() && who !== me && !seenUntil.has(subject)) tell("presence");
    if (verb === "conversation") seenUntil.delete(`typing:${conversation}:0`);
    if (verb in LASTS) seenUntil.set(subject, Date.now() + LASTS[verb]);
  }
  showPresence();
});
whileTyping((form) => tell("presence", { typing: form.elements.role.value }));
setInterval(() => tell("presence"), HEARTBEAT);
setInterval(showPresence, 1000);
document.addEventListener("htmx:sse:after:connection", () => tell("presence"));

let toldRead, toldHere;
function markRead() {
  const last = document.getElementById("thread")?.dataset.last;
  if (last !== toldRead && tell("read", { up_to: last })) toldRead = last;
  if (openId() !== toldHere && tell("presence")) toldHere = openId();
}
onRender(markRead);
document.addEventListener("visibilitychange", markRead);

const title = document.title;
const mayNotify = () => window.Notification?.permission === "granted";
let newestWork;
onRender(() => {
  const { dataset } = document.getElementById("list");
  document.title = Number(dataset.unread) ? `(${dataset.unread}) ${title}` : title;
  if (Number(dataset.newestWork) > newestWork && !document.hasFocus() && mayNotify()) {
    // No names or words: it may show on a locked or shared screen.
    new Notification("New work in the inbox", { body: title, tag: "regulars" }).addEventListener("click", () => focus());
  }
  newestWork = Math.max(newestWork ?? 0, Number(dataset.newestWork));
});
// A hidden tab holds no stream.
setInterval(() => document.hidden && mayNotify() && refresh(document.getElementById("list")), 15_000);

// Small things that every page has: request headers, toasts and local times.
const csrfToken = document.querySelector("meta[name=csrf-token]")?.content;
export const headers = { "HX-Request": "true", ...(csrfToken && { "X-CSRFToken": csrfToken }) };

/** A request whose failure nobody needs to hear of. */
export const ping = (url, values) => fetch(url, { method: "POST", body: new URLSearchParams(values), headers }).catch(() => {});

export function toast(text, kind = "") {
  const element = Object.assign(document.createElement("p"), { className: `toast ${kind}`, textContent: text });
  const tray = document.getElementById("toasts");
  tray.replaceChildren(element);
  // Showing it again lifts it above a dialog that opened since.
  tray.hidePopover();
  tray.showPopover();
  setTimeout(() => element.remove(), 3000 + text.length * 60);
}

const pageLanguage = document.documentElement.lang;
const locale = navigator.language.startsWith(pageLanguage) ? navigator.language : pageLanguage;
const format = (options) => new Intl.DateTimeFormat(locale, options).format;
const clock = format({ timeStyle: "short" });
const day = format({ day: "numeric", month: "short" });
const date = format({ dateStyle: "medium" });
const full = format({ dateStyle: "medium", timeStyle: "short" });

function age(at) {
  const minutes = Math.floor((Date.now() - at) / 60_000);
  if (minutes < 1) return "now";
  if (minutes < 60) return `${minutes}m`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)}h`;
  return minutes < 7 * 24 * 60 ? `${Math.floor(minutes / 24 / 60)}d` : minutes < 300 * 24 * 60 ? day(at) : date(at);
}

const STYLES = {
  age,
  date,
  datetime: full,
  clock: (at) => (date(at) === date(new Date()) ? clock(at) : `${day(at)}, ${clock(at)}`),
};

function showTimes() {
  for (const element of document.querySelectorAll("time[data-style]")) {
    const at = new Date(element.dateTime);
    const text = STYLES[element.dataset.style](at);
    if (element.textContent !== text) Object.assign(element, { textContent: text, title: full(at) });
  }
}

/** Runs now, and whenever part of the page was replaced. */
export function onRender(callback) {
  callback();
  document.addEventListener("htmx:after:swap", callback);
}

onRender(showTimes);
setInterval(showTimes, 30_000);
document.querySelectorAll("[data-flash]").forEach((flash) => toast(flash.dataset.flash));

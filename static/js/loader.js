// The script that a business puts on its pages. It adds a button, and a frame that holds the chat.
(() => {
  const script = document.currentScript;
  const desk = new URL(script.src).origin;
  const { workspace } = script.dataset;
  const LABELS = { en: "Chat with us", ar: "تحدث معنا", es: "Chatea con nosotros", de: "Chatten Sie mit uns" };
  const wanted = [script.dataset.language, document.documentElement.lang, navigator.language];
  const language = wanted.map((tag) => tag?.slice(0, 2).toLowerCase()).find((code) => code in LABELS) ?? "en";
  const storageKey = `regulars:${workspace}`;
  let identity = script.dataset.identity ?? "";
  let frame;

  const host = document.createElement("regulars-chat");
  const root = host.attachShadow({ mode: "open" });
  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { all: initial; direction: ${language === "ar" ? "rtl" : "ltr"}; }
    button, iframe { position: fixed; z-index: 2147483000; inset-inline-end: 20px; border: 0; }
    button { bottom: 20px; width: 56px; height: 56px; border-radius: 50%; cursor: pointer; background: #0b6b5c;
      display: grid; place-items: center; box-shadow: 0 6px 20px #0004; }
    button:focus-visible { outline: 3px solid #0b6b5c; outline-offset: 3px; }
    button.unread::after { content: ""; position: absolute; top: 0; right: 0; width: 12px; height: 12px;
      border-radius: 50%; background: #d92d20; border: 2px solid #fff; }
    svg { width: 26px; fill: none; stroke: #fff; stroke-width: 2; stroke-linejoin: round; }
    iframe { bottom: 88px; width: 380px; height: min(620px, 100dvh - 108px); border-radius: 16px;
      box-shadow: 0 12px 48px #0004; color-scheme: light dark; }
    @media (max-width: 480px) { iframe { inset: 0; width: 100%; height: 100dvh; border-radius: 0; } }`);
  root.adoptedStyleSheets = [styles];

  const button = Object.assign(document.createElement("button"), { ariaLabel: LABELS[language], ariaExpanded: "false" });
  const drawing = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);
  const picture = button.appendChild(drawing("svg"));
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.appendChild(drawing("path")).setAttribute("d", "M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4H9l-6 4V8a4 4 0 0 1 4-4z");
  root.append(button);

  // A browser that blocks storage can still chat, but is not known on the next page.
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  function browserSecret() {
    const fresh = Array.from(crypto.getRandomValues(new Uint32Array(8)), (part) => part.toString(16).padStart(8, "0"));
    const secret = stored((storage) => storage.getItem(storageKey)) ?? fresh.join("");
    stored((storage) => storage.setItem(storageKey, secret));
    return secret;
  }

  function load() {
    frame = Object.assign(document.createElement("iframe"), { title: LABELS[language], hidden: true });
    frame.src = `${desk}/widget/${encodeURIComponent(workspace)}?lang=${language}`;
    root.append(frame);
  }

  const tell = (message) => frame.contentWindow.postMessage(message, desk);

  function show(isOpen) {
    if (!frame && isOpen) load();
    if (frame) frame.hidden = !isOpen;
    button.ariaExpanded = String(isOpen);
    button.classList.remove("unread");
  }

  function startOver(token) {
    identity = token;
    frame?.remove();
    frame = null;
    show(false);
  }

  const ON = {
    ready: () => tell({ regulars: "visitor", browser: browserSecret(), identity }),
    started: () => frame.hidden || tell({ regulars: "focus" }),
    answer: () => button.classList.toggle("unread", frame.hidden),
    close: () => (show(false), button.focus()),
  };
  addEventListener("message", ({ source, origin, data }) => {
    if (origin === desk && source === frame?.contentWindow) ON[data.regulars]?.();
  });
  // A sign-out in another tab ends the chat in this one too.
  addEventListener("storage", ({ key, newValue }) => key === storageKey && newValue === null && startOver(""));
  button.addEventListener("click", () => show(!frame || frame.hidden));

  window.Regulars = {
    open: () => show(true),
    close: () => show(false),
    identify: (token) => startOver(token),
    reset() {
      stored((storage) => storage.removeItem(storageKey));
      startOver("");
    },
  };

  function start() {
    document.body.append(host);
    // Someone who has chatted before may get an answer while the chat is closed.
    if (stored((storage) => storage.getItem(storageKey))) load();
  }
  if (document.body) start();
  else addEventListener("DOMContentLoaded", start);
})();

// A list that the arrow keys move through while the focus stays in a text box.

/** Each choice has a label, a hint, and what to do when it is picked. */
export function offer(list, box, choices) {
  const span = (className, textContent) => Object.assign(document.createElement("span"), { className, textContent, dir: "auto" });
  const options = choices.map(({ label, hint = "", pick }, at) => {
    const option = Object.assign(document.createElement("div"), { id: `${list.id}-${at}`, role: "option" });
    option.append(span("", label), span("meta clip", hint));
    option.addEventListener("mousedown", (event) => event.preventDefault());
    option.addEventListener("click", pick);
    return option;
  });
  list.replaceChildren(...options);
  list.hidden = !options.length;
  mark(list, box, 0);
}

/** Says whether the key was for the list. */
export function steer(list, box, event) {
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
  if (list.hidden || step === undefined || event.isComposing) return false;
  event.preventDefault();
  const options = [...list.children];
  const at = options.findIndex((option) => option.ariaSelected === "true");
  if (step) mark(list, box, (at + step + options.length) % options.length);
  else options[at].click();
  return true;
}

function mark(list, box, chosen) {
  [...list.children].forEach((option, at) => (option.ariaSelected = String(at === chosen)));
  const option = list.children[chosen];
  option?.scrollIntoView({ block: "nearest" });
  if (option) box.setAttribute("aria-activedescendant", option.id);
  else box.removeAttribute("aria-activedescendant");
}

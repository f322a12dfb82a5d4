// Files for the next message: picked, pasted or dropped.
const chosen = new WeakMap();

export function choose(form, files) {
  const transfer = new DataTransfer();
  files.forEach((file) => transfer.items.add(file));
  form.elements.files.files = transfer.files;
  chosen.set(form, files);
  const chips = files.map((file) => {
    const chip = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: `${file.name} ×` });
    chip.addEventListener("click", () => choose(form, files.filter((other) => other !== file)));
    return chip;
  });
  form.querySelector(".chosen").replaceChildren(...chips);
}

function add(event, files) {
  const form = event.target.closest?.("form[data-composer]");
  if (!form?.elements.files || !files?.length) return;
  event.preventDefault();
  choose(form, [...(chosen.get(form) ?? []), ...files]);
}

document.addEventListener("change", (event) => add(event, event.target.files));
// A spreadsheet puts a picture of its cells beside their text, and the text is what was meant.
document.addEventListener("paste", (event) => event.clipboardData.getData("text/plain") || add(event, event.clipboardData.files));
document.addEventListener("drop", (event) => add(event, event.dataTransfer.files));

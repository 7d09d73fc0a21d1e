import { $, element } from "./dom.js";
import { dropWaiting } from "./queue.js";

export const paragraphs = (lines, className = "") => lines.map((line) => element("p", { className }, line));

/**
 * Asks, and gives the value of the choice, or undefined after Esc. A choice is { text, value, primary }.
 * A stray Enter chooses nothing unless there is a primary choice.
 */
export function choose(title, content, choices, { stacked = false } = {}) {
  const dialog = $("dialog");
  const heading = element("h2", { id: "dialog-title", tabIndex: -1 }, title);
  const buttons = choices.map(({ text, primary }, index) =>
    element("button", { value: index, className: primary ? "primary" : "" }, text),
  );
  const cancel = element("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const row = element("p", { className: stacked ? "choices stacked" : "choices" }, ...buttons, cancel);
  const form = element("form", {}, heading, element("div", {}, ...content), row);
  dialog.replaceChildren(form);
  dropWaiting();
  dialog.showModal();
  const field = form.querySelector("input");
  (field ?? form.querySelector(".primary") ?? heading).focus();
  field?.select();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      resolve(choices[event.submitter.value].value);
      dialog.close();
    };
    // The event comes late, by when the next question may have been asked.
    dialog.addEventListener("close", function closed() {
      if (dialog.open && dialog.contains(form)) return;
      dialog.removeEventListener("close", closed);
      if (!dialog.open) document.activeElement.blur();
      resolve(undefined);
    });
  });
}

$("dialog").onkeydown = (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const stops = [...$("dialog").querySelectorAll("input, button")];
  const next = stops[stops.indexOf(document.activeElement) + by];
  next?.focus();
  next?.select?.();
};

// The second half of a double click must not answer a question that the first half raised.
$("dialog").onclick = (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
};

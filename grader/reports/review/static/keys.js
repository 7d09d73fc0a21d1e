// Every command has a key, and a control on the page whose `data-key` is that key.
import { chooseSave, editRubric, undoLast } from "./changes.js";
import { choose } from "./dialog.js";
import { $ } from "./dom.js";
import { addComment, discardDraft, giveFull, giveNone, toggleItem } from "./form.js";
import { stepAnswer, stepQuestion } from "./moving.js";
import { act, isBusy } from "./queue.js";
import { hasBeenSeen, save, unmark } from "./saving.js";
import { state } from "./state.js";

async function reuseComment() {
  const choices = state.view.comments.map((text) => ({ text, value: text }));
  const text = choices.length && (await choose("Reuse a comment", [], choices, { stacked: true }));
  if (text) addComment(text);
}

// A switch is thrown at once, so that the keys typed after it find the page as it then is.
export const switches = {};
function flip(id) {
  $(id).checked = !$(id).checked;
  return switches[id]();
}

const anywhere = {
  j: () => stepAnswer(1),
  k: () => stepAnswer(-1),
  "]": () => stepQuestion(1),
  "[": () => stepQuestion(-1),
  a: () => flip("all"),
  h: () => flip("hide"),
  q: () => flip("wording"),
  "/": () => $("find").select(),
  z: undoLast,
  y: chooseSave,
};
const onAnswer = {
  Enter: save,
  u: unmark,
  x: discardDraft,
  f: giveFull,
  0: giveNone,
  p: () => $("points").select(),
  c: () => $("comment").focus(),
  w: () => $("why").focus(),
  e: editRubric,
  r: reuseComment,
  s: () => $("scope").focus(),
  o: () => $("report").hidden || $("report").click(),
};
for (let key = 1; key <= 9; key++) onAnswer[key] = () => toggleItem(key - 1);

function run(key, seen) {
  if (!state.view) return;
  return key in anywhere ? anywhere[key]() : state.group && onAnswer[key]?.(seen);
}

const takesText = (node) => node.matches("textarea, input:not([type=checkbox])");
const saves = (node) => node.matches("#comment, #points, #why");

/** A key means what it would have meant had the page kept up: after `c`, the letters are a comment. */
async function replay(key, seen) {
  const field = document.activeElement;
  if (!takesText(field)) return run(key, seen);
  if (key === "Enter" || key === "Escape") {
    field.blur();
    return key === "Enter" && saves(field) && run(key, seen);
  }
  const [start, end] = [field.selectionStart, field.selectionEnd];
  if (key === "Backspace") field.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  else field.setRangeText(key === "NewLine" ? "\n" : key, start, end, "end");
  if (field.id === "find") return switches.find();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

let ahead = 0; // keys that wait for their turn; any more must wait behind them, even in a field

function enqueue(key) {
  const seen = hasBeenSeen();
  ahead += 1;
  act(() => replay(key, seen)).then(() => {
    ahead -= 1;
  });
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const typed = key.length === 1 || key === "Backspace";
  // Some keyboards need AltGr or Option for [ and ].
  const bracket = event.altKey && "[]".includes(key);
  const chord = (event.ctrlKey || event.metaKey || event.altKey) && key !== "Enter" && !bracket;
  if ($("dialog").open || event.isComposing || chord) return;
  if (key === "Enter" && target.matches("button, a, summary")) return;
  if (key === "Enter" && event.shiftKey && !ahead) return;
  if (key === "Enter" || key === "Escape") {
    event.preventDefault();
    if (event.repeat) return;
    if (target.matches("select")) return target.blur();
    if (ahead || !takesText(target)) return enqueue(event.shiftKey && key === "Enter" ? "NewLine" : key);
    target.blur();
    return key === "Enter" && saves(target) && enqueue(key);
  }
  if (!typed || (takesText(target) && !ahead)) return;
  if (!(ahead || isBusy() || key in anywhere || key in onAnswer)) return;
  event.preventDefault();
  if (target.matches("select, button")) target.blur();
  if (!(event.repeat && "zu".includes(key) && !takesText(target))) enqueue(key);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-key]");
  if (!button) return;
  button.blur();
  const { key } = button.dataset;
  if (event.detail > 1 && !"jk[]".includes(key)) return;
  const seen = hasBeenSeen();
  act(() => run(key, seen));
});

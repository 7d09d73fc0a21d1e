// Sending a change, showing first what a wide one would do, and taking one back.
import { choose, paragraphs } from "./dialog.js";
import { $, alertWith, counted, element, number, say, scoreText } from "./dom.js";
import { refresh, showAgain, showFirst, showStudent } from "./moving.js";
import { get, post } from "./server.js";
import { groupOf, state, whom } from "./state.js";

const own = new Set(); // the saves made in this tab

/** The form is closed meanwhile, or what was typed into it would belong to no answer. */
export async function send(route, body) {
  $("fields").disabled = true;
  try {
    state.view = await post(route, { question: state.view.id, ...body });
  } finally {
    $("fields").disabled = false;
  }
  if (route !== "undo") own.add(state.view.save);
  alertWith("warning", state.view.warning);
}

export async function confirmed(title, verb, route, body) {
  const { effects, notes } = await post(route, { question: state.view.id, ...body, preview: true });
  const content = [...paragraphs(effects, "effect"), ...paragraphs(notes, "alert")];
  return choose(title, content, [{ text: verb, value: true, primary: true }]);
}

export async function editRubric() {
  await refresh();
  await showAgain();
  const { rubric, id } = state.view;
  if (!rubric.length) return;
  const fields = rubric.map((item) => element("input", { value: scoreText(item.points), inputMode: "decimal" }));
  const rows = rubric.map((item, place) =>
    element("label", { className: "worth" }, element("span", { innerHTML: item.html }), fields[place]),
  );
  if (!(await choose(`The points of ${id}`, rows, [{ text: "Show the effect", value: true, primary: true }]))) return;
  const items = rubric
    .map((item, place) => ({ item: item.id, seen: item.points, points: number(fields[place].value) }))
    .filter(({ seen, points }) => points !== Number(scoreText(seen)));
  if (items.some(({ points }) => !Number.isFinite(points))) throw new Error("An item's points must be a number.");
  if (!items.length) return say("The rubric is as it was.");
  const body = { items, why: "the rubric was changed on the review page" };
  if (!(await confirmed("Change the rubric for everyone?", "Change it", "rubric", body))) return;
  await send("rubric", body);
  await showAgain();
  say("The rubric is changed, for the checker's marks and people's.");
}

function inWords({ question, questions, student, students, removes }) {
  if (!student) return `the change to the rubric of ${question}`;
  const who = students > 1 ? counted(students, "student") : whom([student]);
  const what = questions > 1 ? counted(questions, "question") : question;
  return `${removes ? "the unmarking" : "the mark"} of ${what} for ${who}`;
}

async function reverse(save, { ask }) {
  const again = !!save.undone;
  const [verb, what] = [again ? "Redo" : "Undo", inWords(save)];
  const body = { save: save.id, again, question: save.question, why: `${verb.toLowerCase()} on the review page` };
  if (ask && !(await confirmed(`${verb} ${what}?`, verb, "undo", body))) return;
  const asked = state.view.id;
  await send("undo", body);
  history.replaceState(null, "", `#${state.view.id}`);
  if (groupOf(save.student)) await showStudent(save.student, save.students > 1 ? "" : save.student);
  else await (asked === state.view.id ? showAgain() : showFirst());
  say([`${again ? "Redone" : "Undone"}: ${what}.`, ...state.view.notes].join(" "));
}

export async function undoLast() {
  const { saves } = await get("saves");
  const save = saves.find(({ id, undone }) => own.has(id) && !undone);
  if (!save) return chooseSave();
  try {
    await reverse(save, { ask: save.students !== 1 });
  } catch (error) {
    if (error.status === 409) own.delete(save.id); // or it would block the earlier ones for good
    throw error;
  }
}

export async function chooseSave() {
  const { saves } = await get("saves");
  const choices = saves.map((save) => {
    const when = new Date(save.at).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
    return { text: `${save.undone ? "Redo" : "Undo"} ${inWords(save)} (${save.who}, ${when})`, value: save };
  });
  const content = paragraphs(saves.length ? [] : ["Nothing has been saved yet."]);
  const save = await choose("The latest saves, by anyone", content, choices, { stacked: true });
  if (save) await reverse(save, { ask: true });
}

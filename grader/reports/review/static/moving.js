// Going from one answer, scope or question to another.
import { $, alertWith, say } from "./dom.js";
import { currentDraft, draftOn, replaceDraft, versionsOf } from "./drafts.js";
import { drawForm } from "./form.js";
import { drawList, isOnShow, listed } from "./list.js";
import { get, getAnswer } from "./server.js";
import { chosen, groupOf, nameOf, state } from "./state.js";

const ASIDES = {
  excused: "This student is excused, so the mark does not count.",
  ungraded: "This student's latest files have not been graded yet: this is their earlier answer.",
  absent: "This student sent nothing. A score makes them count as graded.",
};

function title() {
  const { group } = state;
  if (!group && state.found) return "Nobody of that name";
  if (!group) return $("wording").checked ? "No proof waits for its wording" : "Nothing waits here";
  const { students, number, automatic } = group;
  if (students.length === 1) return $("hide").checked ? `Answer ${number}` : nameOf(students[0].student);
  return `${students.length} students gave ${automatic.status === "missing" ? "no answer" : "this answer"}`;
}

function drawHeading() {
  const { group } = state;
  $("title").textContent = title();
  $("form").hidden = !group;
  $("empty").hidden = !!group || !!state.found;
  $("report").hidden = !group || $("hide").checked;
  $("scope-label").hidden = !group || group.students.length === 1;
  alertWith("note", ASIDES[group?.aside] ?? "");
  alertWith("doubt", group?.doubt ? `This mark was kept, but ${group.doubt}. Save it, change it or unmark it.` : "");
  if (!group) return alertWith("stale", "");
  const options = group.students.map(({ student }) => new Option(`only ${nameOf(student)}`, student));
  $("scope").replaceChildren(new Option(`all ${group.students.length} together`, ""), ...options);
  $("scope").value = state.only;
  $("report").href = `report?${new URLSearchParams({ student: chosen()[0].student })}`;
}

export async function refresh() {
  state.view = await get("question", { id: state.view.id });
}

export async function show(place) {
  state.group = place?.group;
  state.only = place ? (place.only ?? draftOn(place.group)?.only ?? "") : "";
  $("answer").replaceChildren();
  drawList();
  drawHeading();
  if (!place) return;
  drawForm();
  const [{ student, version }] = chosen();
  const answer = await getAnswer(state.view.id, student);
  if (answer.version !== version) {
    await refresh();
    return showStudent(student, state.only);
  }
  $("answer").innerHTML = answer.html;
  $("main").scrollTop = 0;
  $("answer").querySelector("mark")?.scrollIntoView({ block: "nearest" });
}

export const showStudent = (student, only) => show(groupOf(student) && { group: groupOf(student), only });

/** The same place, in a view that may be newer. */
export const showAgain = () => (state.group ? showStudent(chosen()[0].student, state.only) : showFirst());

export function showFirst() {
  const places = listed();
  return show((!state.found && places.find(({ group }) => group.waiting)) || places[0]);
}

export async function openQuestion(id) {
  say("");
  state.view = await get("question", { id });
  history.replaceState(null, "", `#${state.view.id}`);
  await showFirst();
}

export async function openAddress() {
  const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id");
  try {
    await openQuestion(id);
  } catch (error) {
    if (error.status !== 400 || !id) throw error;
    await openQuestion("");
    say(error.message, true);
  }
}

/** The wording-only proofs of every question are one queue. */
export function showWording() {
  const { questions, groups } = state.view;
  const elsewhere = !groups.some((group) => group.wording) && questions.find((question) => question.wording);
  return elsewhere ? openQuestion(elsewhere.id) : showFirst();
}

/** After a save for `student`: the next answer that waits, or else theirs. */
export function showNext(student, only) {
  if (state.found) return showStudent(student, only);
  const { groups } = state.view;
  const from = groups.findIndex((group) => group.answer === groupOf(student)?.answer);
  const wanted = (group) => ($("wording").checked ? group.wording : group.waiting);
  const group = [...groups.slice(Math.max(from, 0)), ...groups].find(wanted);
  if (group) return show({ group });
  return $("wording").checked ? showWording() : showStudent(student, only);
}

const clamped = (list, index) => list[Math.min(Math.max(index, 0), list.length - 1)];

export function stepAnswer(by) {
  const places = listed();
  say("");
  return show(clamped(places, places.findIndex(isOnShow) + by));
}

export function stepQuestion(by) {
  const ids = state.view.questions.map(({ id }) => id);
  return openQuestion(clamped(ids, ids.indexOf(state.view.id) + by));
}

/** A draft goes with the scope that the marker chooses for it, unless that scope has a draft of its own. */
export function changeScope(only) {
  const draft = currentDraft();
  if (draft && !draftOn(state.group, only)) {
    const seen = versionsOf(state.group);
    for (const student of Object.keys(seen)) seen[student] = draft.seen[student] ?? seen[student];
    replaceDraft(draft, { ...draft, seen, only });
  }
  return show({ group: state.group, only });
}

let sought = "";
export async function find() {
  const text = $("find").value.trim();
  if (text === sought) return;
  state.found = text ? (await get("find", { text })).students : null;
  sought = text;
  await showFirst();
}

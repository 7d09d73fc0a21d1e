// The list of answers on the left, and the bar above it.
import { $, counted, element, scoreText } from "./dom.js";
import { draftOn, hasDrafts } from "./drafts.js";
import { groupOf, nameOf, state } from "./state.js";

const MOST_FOUND = 50;

/** Places. Where one has no scope, it takes that of its draft. */
export function listed() {
  if (state.found) {
    const places = state.found.slice(0, MOST_FOUND).map((only) => ({ group: groupOf(only), only }));
    return places.filter(({ group }) => group);
  }
  const wanted = (group) =>
    $("wording").checked ? group.wording : $("all").checked || group.waiting || group.decision || draftOn(group);
  return state.view.groups.filter(wanted).map((group) => ({ group }));
}

export const isOnShow = ({ group, only }) => group === state.group && (only === undefined || only === state.only);

function caption({ group, only }) {
  const answer = group.automatic.status === "missing" ? "No answer" : `Answer ${group.number}`;
  if (only) return $("hide").checked ? answer : nameOf(only);
  const [first, ...others] = group.students;
  if (others.length) return `${answer} × ${group.students.length}`;
  return $("hide").checked ? answer : first.name || first.student;
}

function row(place, index) {
  const { group } = place;
  const todo = draftOn(group, place.only) ? "unsaved" : group.waiting && (group.doubt ? "check" : "to mark");
  const mark = todo || (group.decision ? `✓ ${scoreText(group.score)}` : group.aside || scoreText(group.score));
  const current = isOnShow(place);
  const button = element("button", { type: "button", tabIndex: current ? 0 : -1, value: index });
  button.append(element("span", {}, caption(place)), element("span", {}, mark));
  return element("li", { className: todo ? "to-mark" : "", ariaCurrent: current ? "true" : null }, button);
}

function option({ id, title, waiting }) {
  const left = [waiting && `${waiting} waiting`, hasDrafts(id) && "unsaved"].filter(Boolean).join(", ");
  return new Option(`${id}${left && ` (${left})`}${title && title !== id ? `: ${title}` : ""}`, id);
}

let drawn = [];
export const placeAt = (index) => drawn[index];

export function drawList() {
  const { questions, groups, id } = state.view;
  $("question").replaceChildren(...questions.map(option));
  $("question").value = id;
  const wording = questions.reduce((total, question) => total + question.wording, 0);
  $("wording-count").textContent = wording;
  $("wording-label").hidden = !wording && !$("wording").checked;
  const left = groups.filter((group) => group.waiting).length;
  $("progress").textContent = left ? `${counted(left, "different answer")} to mark` : "Nothing waits here";
  drawn = listed();
  $("groups").replaceChildren(...drawn.map(row));
  // Not scrollIntoView, which would move the whole page on a phone.
  const [list, current] = [$("groups"), $("groups").querySelector("[aria-current]")];
  if (!current) return;
  const lowest = current.offsetTop + 2 * current.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), current.offsetTop - current.offsetHeight);
}

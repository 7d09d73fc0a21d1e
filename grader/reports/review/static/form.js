// The form on the right. It shows the draft, or else the saved mark, and every edit goes into the draft.
import { $, alertWith, element, scoreText } from "./dom.js";
import { currentDraft, reach, replaceDraft, versionsOf } from "./drafts.js";
import { drawList } from "./list.js";
import { decisionOf, flawOf, hasPartCredit, scoreOf, startingPoint, worth } from "./marks.js";
import { chosen, isUndecided, memberOf, state, whom } from "./state.js";

const ticks = () => [...$("rubric").querySelectorAll("[type=checkbox]")];

/** The draft that Save would send. Untouched, it is the mark on show. */
export const draftOnShow = () =>
  currentDraft() ?? {
    question: state.view.id,
    seen: versionsOf(state.group),
    only: state.only,
    ...startingPoint(state.group),
  };

export function drawForm() {
  const draft = draftOnShow();
  const row = (item, place) => {
    const tick = element("input", { type: "checkbox", value: item.id, checked: draft.items.includes(item.id) });
    const key = element("kbd", { hidden: place > 8 }, String(place + 1));
    const text = element("span", { className: "prompt", innerHTML: item.html });
    const points = element("b", {}, `${item.points < 0 ? "" : "+"}${scoreText(item.points)}`);
    return element("li", {}, element("label", {}, key, tick, text, points));
  };
  $("rubric").replaceChildren(...state.view.rubric.map(row));
  $("rubric-box").hidden = !state.view.rubric.length;
  for (const field of ["points", "comment", "why"]) $(field).value = draft[field];
  $("reuse").disabled = !state.view.comments.length;
  $("remove").disabled = !state.group.decision;
  drawEffect();
}

function stateWords(group) {
  if (group.decision) return `marked by ${chosen()[0].by ?? "hand"}`;
  if (group.wording) return "suggested: only the wording is unread";
  return isUndecided(group) ? "to mark" : `automatic: ${group.automatic.status}`;
}

function checkerWords({ automatic, decision, out_of }) {
  if (isUndecided({ automatic }) && !automatic.score) return "";
  const gives = `The checker gives ${scoreText(automatic.score)} of ${scoreText(out_of)}`;
  if (decision) return `${gives}.`;
  if (!state.view.rubric.length || !automatic.score) return "";
  if (!hasPartCredit({ automatic })) return `${gives}, for the items ticked.`;
  return `${gives}, which its ticks do not account for. Yours replace it: tick all that is earned.`;
}

function drawEffect() {
  const { group } = state;
  const [draft, unsaved] = [draftOnShow(), !!currentDraft()];
  const decision = decisionOf(draft, group);
  const score = flawOf(decision, group) ? "–" : scoreText(scoreOf(decision, group));
  $("score").value = `${score} / ${scoreText(group.out_of)}`;
  $("state").textContent = unsaved ? "not saved yet" : stateWords(group);
  $("checker").textContent = checkerWords(group);
  $("discard").disabled = !unsaved;
  const before = group.waiting ? "to mark" : scoreText(group.score);
  const change = (unsaved || group.waiting) && score !== "–" ? `: ${before} → ${score}` : "";
  $("effect").textContent = `For ${whom(reach(draft))}${change}`;
  $("effect").className = reach(draft).length > 1 ? "many" : "";
  const stale = reach(draft).some((student) => memberOf(student)?.version !== draft.seen[student]);
  alertWith("stale", stale ? "The answer or its mark has changed since you typed this. Saving will show both." : "");
}

function edited() {
  const earlier = currentDraft();
  const items = ticks()
    .filter((tick) => tick.checked)
    .map((tick) => tick.value);
  const typed = { points: $("points").value, items, comment: $("comment").value, why: $("why").value };
  replaceDraft(earlier, { ...draftOnShow(), ...typed });
  drawEffect();
  if (!earlier) drawList();
}

function give(points, items) {
  $("points").value = points;
  for (const tick of ticks()) tick.checked = items.includes(tick.value);
  edited();
}

export const giveNone = () => give("0", []);

/** By the rubric where it can, so that a later change of rubric reaches this mark too. */
export function giveFull() {
  const items = state.view.rubric.filter((item) => item.points > 0).map((item) => item.id);
  give(items.length && worth(items) + 1e-9 >= state.group.out_of ? "" : scoreText(state.group.out_of), items);
}

export const toggleItem = (place) => ticks()[place]?.click();

export function addComment(text) {
  $("comment").value = [$("comment").value.trim(), text].filter(Boolean).join("\n");
  edited();
}

export function discardDraft() {
  replaceDraft(currentDraft());
  drawForm();
  drawList();
}

$("form").oninput = ({ target }) => {
  if (target.type === "checkbox") $("points").value = "";
  edited();
};

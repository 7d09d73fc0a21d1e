// What is typed and not saved. A draft is one value, and a save sends nothing that is not in it:
//   question
//   seen     the version of each answer of its group, from when the typing began
//   only     its scope: one student's id, or "" for all in `seen`
//   points (as typed), items, comment, why
import { state } from "./state.js";

const STORE = `drafts of ${document.body.dataset.assignment}`;
let drafts = JSON.parse(sessionStorage.getItem(STORE) ?? "[]");

export const hasDrafts = (question) => drafts.some((draft) => draft.question === question);
export const reach = (draft) => (draft.only ? [draft.only] : Object.keys(draft.seen));
export const versionsOf = (group) => Object.fromEntries(group.students.map((each) => [each.student, each.version]));

/** The latest that reaches into the group; given a scope, the one with that scope. */
export function draftOn(group, only) {
  return drafts.findLast(
    (draft) =>
      draft.question === state.view.id &&
      (only === undefined || draft.only === only) &&
      group.students.some(({ student }) => (draft.only ? draft.only === student : Object.hasOwn(draft.seen, student))),
  );
}

export const currentDraft = () => state.group && draftOn(state.group, state.only);

/** With no `next`, the draft is dropped. */
export function replaceDraft(earlier, next) {
  drafts = [...drafts.filter((draft) => draft !== earlier), ...(next ? [next] : [])];
  sessionStorage.setItem(STORE, JSON.stringify(drafts));
  return next;
}

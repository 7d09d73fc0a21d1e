// What is on show. A place is a group of equal answers and a scope: `only` one student's id, or "" for all.
import { $, counted } from "./dom.js";

export const state = {
  view: null, // the question as the server last sent it
  group: undefined,
  only: "",
  found: null, // the ids that Find gave, best first
};

export const groupOf = (student) =>
  state.view.groups.find((group) => group.students.some((member) => member.student === student));

export const memberOf = (student) => groupOf(student)?.students.find((member) => member.student === student);

export const chosen = () => state.group.students.filter(({ student }) => !state.only || student === state.only);

export const isUndecided = (group) => ["review", "grader-error"].includes(group.automatic.status);

export function nameOf(student) {
  const group = groupOf(student);
  if (!group) return "one student";
  const place = group.students.findIndex((member) => member.student === student);
  if ($("hide").checked) return group.students.length > 1 ? `student ${place + 1}` : "one student";
  const { name } = group.students[place];
  return name && name !== student ? `${name} (${student})` : student;
}

export const whom = (students) => (students.length > 1 ? counted(students.length, "student") : nameOf(students[0]));

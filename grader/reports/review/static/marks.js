// A mark as the form holds it, as the server takes it, and in words. Each is { points, items, comment }.
import { number, scoreText } from "./dom.js";
import { isUndecided, state } from "./state.js";

const scores = (decision) => !!decision && (decision.points !== null || decision.items.length > 0);
const sameItems = (some, others) => some.length === others.length && some.every((id) => others.includes(id));

export const hasPartCredit = ({ automatic }) => automatic.score > worth(automatic.items ?? []) + 1e-3;

/** What the form starts from: a person's mark, or else the items that the checker credited. */
export function startingPoint(group) {
  const { decision, automatic } = group;
  // Credit that the ticks do not account for would be lost by saving them alone.
  const beyond = !scores(decision) && isUndecided(group) && automatic.items && hasPartCredit(group);
  return {
    points: String(beyond ? automatic.score : (decision?.points ?? "")),
    items: scores(decision) ? decision.items : (automatic.items ?? []),
    comment: decision?.comment ?? "",
    why: "",
  };
}

export function decisionOf(typed, group) {
  const [points, comment] = [number(typed.points), typed.comment.trim()];
  const credited = group.automatic.items ?? [];
  if (points !== null) return { points, items: points === 0 ? [] : typed.items, comment };
  // With the checker's ticks untouched, its mark stands, and goes on following the checker.
  if (!isUndecided(group) && sameItems(typed.items, credited)) return { points, items: [], comment };
  return { points: credited.length && !typed.items.length ? 0 : null, items: typed.items, comment };
}

export const worth = (items) =>
  state.view.rubric.reduce((total, item) => total + (items.includes(item.id) ? item.points : 0), 0);

/** Null while there is none. */
export function scoreOf(decision, group) {
  if (!scores(decision)) return isUndecided(group) ? null : group.automatic.score;
  return decision.points ?? Math.min(Math.max(worth(decision.items), 0), group.out_of);
}

/** Why it cannot be saved, if it cannot. */
export function flawOf(decision, group) {
  if (Number.isNaN(decision.points)) return "The score is not a number. Write it as 2, 2.5 or 2,5.";
  if (decision.points < 0 || decision.points > group.out_of) return `Give 0 to ${scoreText(group.out_of)} points.`;
  return scoreOf(decision, group) === null ? "Give a score first: tick rubric items, or press f, 0 or p." : "";
}

export function inWords(decision, group) {
  const score = scoreOf(decision, group);
  const ticked = state.view.rubric.filter((item) => decision?.items.includes(item.id));
  const source = scores(decision) ? "" : ", by the checker";
  return [
    score === null ? "Not marked" : `${scoreText(score)} of ${scoreText(group.out_of)}${source}`,
    ...ticked.map((item) => `✓ ${item.text}`),
    ...(decision?.comment ? [`“${decision.comment}”`] : []),
  ];
}

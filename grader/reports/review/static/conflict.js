// A draft that was typed against an earlier version: both marks are shown, and the marker keeps one.
import { choose, paragraphs } from "./dialog.js";
import { counted, element } from "./dom.js";
import { reach } from "./drafts.js";
import { inWords } from "./marks.js";
import { getAnswer } from "./server.js";
import { groupOf, memberOf, state, whom } from "./state.js";

const answerIn = (version) => version.split("/")[0];
const card = (title, ...content) => element("section", { className: "card" }, element("h3", {}, title), ...content);

async function theirs(draft, students) {
  const [first] = students;
  const [group, { by, version }] = [groupOf(first), memberOf(first)];
  const content = paragraphs(inWords(group.decision, group));
  if (answerIn(version) !== answerIn(draft.seen[first])) {
    const { html } = await getAnswer(state.view.id, first);
    content.push(element("p", { className: "alert" }, "The answer has been replaced since you typed. It is now:"));
    content.push(element("div", { innerHTML: html }));
  }
  return card(`${by ? `${by}'s mark` : "Now"}, for ${whom(students)}`, ...content);
}

/**
 * Needs a fresh view. Gives the draft with the versions that it may now be saved against, which are none if
 * the other mark is kept for all; or undefined if the marker leaves it for later.
 */
export async function reconcile(draft, decision, group) {
  const present = reach(draft).filter(memberOf);
  const changed = present.filter((student) => memberOf(student).version !== draft.seen[student]);
  const untouched = present.filter((student) => !changed.includes(student));
  const parties = [...new Set(changed.map(groupOf))].map((each) => changed.filter((one) => groupOf(one) === each));
  const cards = await Promise.all(parties.map((students) => theirs(draft, students)));
  const mine = card("Yours, not saved", ...paragraphs(inWords(decision, group)));
  const rest = untouched.length ? `, and save mine for the other ${counted(untouched.length, "student")}` : "";
  const kept = await choose(
    "This changed while you were marking it",
    [...cards, mine],
    [
      { text: `Keep theirs${rest}`, value: untouched },
      { text: `Keep mine, for ${whom(present)}`, value: present },
    ],
  );
  return kept && { ...draft, seen: Object.fromEntries(kept.map((one) => [one, memberOf(one).version])) };
}

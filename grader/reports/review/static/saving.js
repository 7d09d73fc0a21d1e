// Saving and removing the mark on show.
import { confirmed, send } from "./changes.js";
import { reconcile } from "./conflict.js";
import { $, counted, say } from "./dom.js";
import { currentDraft, reach, replaceDraft } from "./drafts.js";
import { draftOnShow } from "./form.js";
import { decisionOf, flawOf } from "./marks.js";
import { refresh, showAgain, showNext, showStudent } from "./moving.js";
import { isBusy } from "./queue.js";
import { chosen, state } from "./state.js";

const GLANCE_MS = 400; // longer than the gap in a double click, and shorter than any reading
let timer;

function waitForAGlance() {
  clearTimeout(timer);
  $("save").classList.add("early");
  timer = setTimeout(() => $("save").classList.remove("early"), GLANCE_MS);
}

/** To be asked when the key or the button goes down, and not when its turn comes. */
export const hasBeenSeen = () => !isBusy() && !$("save").classList.contains("early");

const seenBy = (draft) => Object.fromEntries(reach(draft).map((student) => [student, draft.seen[student]]));

export async function save(seen) {
  const { group } = state;
  const stored = currentDraft();
  const draft = draftOnShow();
  const decision = decisionOf(draft, group);
  const flaw = flawOf(decision, group);
  if (!stored && !seen) return say(`${$("message").textContent} This is another answer, not saved yet.`.trim());
  if (flaw) throw new Error(flaw);
  if (!stored && !group.waiting) return say("Nothing has changed here.");
  const blank = decision.points === null && !decision.items.length && !decision.comment;
  await store(draft, blank ? null : decision, stored);
}

async function store(draft, decision, stored) {
  const { group } = state;
  const students = reach(draft);
  try {
    await send("marks", { seen: seenBy(draft), decision, why: draft.why });
  } catch (error) {
    if (error.status !== 409) throw error;
    return settle(draft, decision, replaceDraft(stored, stored ?? draft), group);
  }
  replaceDraft(stored);
  await showNext(students[0], draft.only);
  waitForAGlance();
  say(`Saved for ${counted(students.length, "student")}.`);
}

async function settle(draft, decision, stored, group) {
  const first = reach(draft)[0];
  await refresh();
  await showStudent(first, draft.only);
  const agreed = await reconcile(draft, decision, group);
  if (!agreed) return say("Yours is not saved. It is kept as a draft.", true);
  if (Object.keys(agreed.seen).length) return store(agreed, decision, stored);
  replaceDraft(stored);
  await showAgain();
  say("The other mark is kept.");
}

export async function unmark() {
  if (!state.group.decision) return;
  const members = chosen();
  const seen = Object.fromEntries(members.map(({ student, version }) => [student, version]));
  const [draft, count] = [currentDraft(), counted(members.length, "student")];
  const body = { seen, decision: null, why: draft?.why ?? "" };
  try {
    if (members.length > 1 && !(await confirmed(`Unmark ${count}?`, "Unmark", "marks", body))) return;
    await send("marks", body);
  } catch (error) {
    if (error.status === 409) await refresh().then(showAgain);
    throw error;
  }
  replaceDraft(draft);
  await showStudent(members[0].student, members.length > 1 ? "" : members[0].student);
  say(`Unmarked for ${count}.`);
}

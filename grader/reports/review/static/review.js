// Whatever a student or a marker typed is set with textContent. Only the server's own HTML is set as markup.
const $ = (id) => document.getElementById(id);
const drafts = new Map(); // what is typed and not yet saved, by question and first student
let view; // the question as the server last sent it
let group; // the answers on show, with the versions that the marker has seen
let queue = Promise.resolve();

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const figure = (points) => String(Math.round(points * 1e4) / 1e4);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const draftKey = (each) => `${view.id}/${each.students[0].student}`;
const groupOf = (student) => view.groups.find((each) => each.students.some((s) => s.student === student));

function say(text, failed = false) {
  $("message").textContent = text;
  $("message").className = failed ? "failed" : "";
}

// One action at a time, so that a key pressed during a save applies to the answer that follows it.
// A failure drops the keys that were waiting, since they were meant for that next answer.
let failures = 0;
let busy = 0;
function act(action) {
  const before = failures;
  busy += 1;
  queue = queue
    .then(() => before === failures && action())
    .catch((error) => {
      failures += 1;
      say(error.message, true);
    })
    .finally(() => (busy -= 1));
}

async function ask(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(route, body && post).catch(() => {
    throw new Error("Not saved: grader review is no longer running.");
  });
  const data = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  if (!response.ok) throw Object.assign(new Error(data.error), { conflict: response.status === 409 });
  return data;
}

const fetchQuestion = (id) => ask(`question?${new URLSearchParams({ id })}`);
const signed = (body) => ({ question: view.id, who: $("who").value, why: $("why").value, ...body });

function listed() {
  const text = $("find").value.trim().toLowerCase();
  const matches = (s) => `${s.student} ${s.name}`.toLowerCase().includes(text);
  if (text) return view.groups.filter((each) => each.students.some(matches));
  return view.groups.filter((each) => $("all").checked || each.waiting || each.decision);
}

function nameOf(member, place) {
  if ($("hide").checked) return `student ${place + 1}`;
  return member.name ? `${member.name} (${member.student})` : member.student;
}

function caption(each) {
  const [first] = each.students;
  const answer = each.automatic.status === "missing" ? "No answer" : `Answer ${each.number}`;
  if (each.students.length > 1) return `${answer} × ${each.students.length}`;
  return $("hide").checked ? answer : first.name || first.student;
}

function drawList() {
  const option = ({ id, title, waiting }) =>
    new Option(`${id}${waiting ? ` (${waiting} waiting)` : ""}${title && title !== id ? `: ${title}` : ""}`, id);
  $("question").replaceChildren(...view.questions.map(option));
  $("question").value = view.id;
  const left = view.groups.filter((each) => each.waiting).length;
  $("progress").textContent = left ? `${counted(left, "different answer")} to mark` : "Nothing waits here";
  const rows = document.createDocumentFragment();
  for (const each of listed()) {
    const state = drafts.has(draftKey(each)) ? "unsaved" : each.doubt ? "check" : "to mark";
    const settled = !each.waiting && state !== "unsaved";
    const row = element(
      "li",
      { className: settled ? "" : "to-mark", onclick: () => act(() => show(each)) },
      element("span", {}, caption(each)),
      element("span", {}, settled ? `${each.decision ? "✓ " : ""}${figure(each.score)}` : state),
    );
    if (each === group) row.setAttribute("aria-current", "true");
    rows.append(row);
  }
  $("groups").replaceChildren(rows);
  $("groups").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

function drawForm() {
  const { points, items, comment } = drafts.get(draftKey(group)) ?? group.decision ?? {};
  const { id } = view;
  const row = (item, place) => {
    const tick = element("input", { type: "checkbox", value: item.id, checked: !!items?.includes(item.id) });
    const worth = element("input", { type: "number", step: "any", value: item.points, ariaLabel: "Points" });
    worth.onchange = () => act(() => setItemPoints(id, item, worth.valueAsNumber));
    const key = element("kbd", { hidden: place > 8 }, String(place + 1));
    return element("li", {}, element("label", {}, key, tick, element("span", { innerHTML: item.html })), worth);
  };
  $("rubric").replaceChildren(...view.rubric.map(row));
  $("rubric-box").hidden = !view.rubric.length;
  $("points").value = points ?? "";
  $("comment").value = comment ?? "";
  const comments = view.comments.map((text) => new Option(text, text));
  $("reuse").replaceChildren(new Option(`Reuse a comment (${comments.length})`, ""), ...comments);
  $("remove").disabled = !group.decision;
  drawScore();
}

function decision() {
  const points = $("points").value === "" ? null : $("points").valueAsNumber;
  const items = [...$("rubric").querySelectorAll(":checked")].map((tick) => tick.value);
  return { points, items, comment: $("comment").value.trim() };
}

function drawScore() {
  const { points, items } = decision();
  const sum = view.rubric.reduce((total, item) => total + (items.includes(item.id) ? item.points : 0), 0);
  const open = ["review", "grader-error"].includes(group.automatic.status);
  const automatic = open ? "–" : figure(group.automatic.score);
  const byRubric = items.length ? figure(Math.min(Math.max(sum, 0), group.out_of)) : automatic;
  $("score").value = `${points ?? byRubric} / ${figure(group.out_of)}`;
  const saved = group.decision ? "marked by hand" : open ? "to mark" : `automatic: ${group.automatic.status}`;
  $("state").textContent = drafts.has(draftKey(group)) ? "not saved yet" : saved;
}

function edited() {
  drafts.set(draftKey(group), decision());
  drawScore();
}

const chosen = () => group.students.filter((s) => !$("scope").value || s.student === $("scope").value);

async function drawAnswer() {
  const { student } = chosen()[0];
  $("report").href = `report?${new URLSearchParams({ student })}`;
  $("answer").innerHTML = (await ask(`answer?${new URLSearchParams({ student, question: view.id })}`)).html;
}

async function show(next, only = "") {
  group = next;
  $("form").hidden = $("scope-label").hidden = $("report").hidden = $("doubt").hidden = !group;
  $("answer").replaceChildren();
  drawList();
  if (!group) {
    $("title").textContent = $("find").value ? "Nobody of that name" : "Nothing waits here: press a to see every answer";
    return;
  }
  const { students } = group;
  const alone = $("hide").checked ? `Answer ${group.number}` : nameOf(students[0], 0);
  const gave = group.automatic.status === "missing" ? "no answer" : "this answer";
  $("title").textContent = students.length > 1 ? `${students.length} students gave ${gave}` : alone;
  const options = students.map((s, place) => new Option(`only ${nameOf(s, place)}`, s.student));
  $("scope").replaceChildren(new Option(`all ${students.length} together`, ""), ...options);
  const text = $("find").value.trim().toLowerCase();
  const sought = text && students.find((s) => `${s.student} ${s.name}`.toLowerCase().includes(text));
  $("scope").value = only || (sought ? sought.student : "");
  $("scope-label").hidden = students.length === 1;
  $("report").hidden = $("hide").checked;
  $("doubt").hidden = !group.doubt;
  $("doubt").textContent = `This mark was kept, but ${group.doubt}. Save it to confirm it, or change it.`;
  drawForm();
  await drawAnswer();
}

async function openQuestion(id) {
  say("");
  view = await fetchQuestion(id);
  history.replaceState(null, "", `#${view.id}`);
  await show(listed().find((each) => each.waiting) ?? listed()[0]);
}

// On a conflict the page shows the present state, and keeps what was typed so that it can be saved again.
async function send(route, body) {
  const [student, only, draft] = [chosen()[0].student, $("scope").value, drafts.get(draftKey(group))];
  const mine = draftKey(group);
  try {
    view = await ask(route, signed(body));
  } catch (error) {
    if (!error.conflict) throw error;
    view = await fetchQuestion(view.id);
    const now = groupOf(student);
    drafts.delete(mine);
    if (now && draft) drafts.set(draftKey(now), draft);
    await show(now, only);
    throw new Error(`${error.message} Yours is not saved: save again to replace it.`);
  }
  return student;
}

async function save(mark) {
  const open = ["review", "grader-error"].includes(group.automatic.status);
  if ($("points").validity.badInput) throw new Error("The score is not a number.");
  if (mark && mark.points === null && !mark.items.length && (open || !mark.comment)) {
    throw new Error("Give a score first: tick rubric items, or press f, 0 or p.");
  }
  const [members, key] = [chosen(), draftKey(group)];
  const seen = Object.fromEntries(members.map((s) => [s.student, s.version]));
  const student = await send("marks", { seen, decision: mark });
  drafts.delete(key);
  $("why").value = "";
  const [saved, groups] = [groupOf(student), listed()];
  const from = groups.findIndex((each) => each.answer === saved?.answer);
  const next = mark && [...groups.slice(Math.max(from, 0)), ...groups].find((each) => each.waiting);
  await show(next || saved);
  say(`${mark ? "Saved" : "Unmarked"} for ${counted(members.length, "student")}.`);
}

async function setItemPoints(question, item, points) {
  if (Number.isNaN(points)) throw new Error("An item's points must be a number.");
  const only = $("scope").value;
  await show(groupOf(await send("rubric", { question, item: item.id, seen: item.points, points })), only);
  say(`The item is now worth ${figure(points)}, for everyone who has it.`);
}

function step(list, current, by) {
  return list[Math.min(Math.max(list.indexOf(current) + by, 0), list.length - 1)];
}

function give(points) {
  $("points").value = points;
  edited();
}

const stepQuestion = (by) => openQuestion(step(view.questions.map(({ id }) => id), view.id, by));
const anywhere = {
  j: () => show(step(listed(), group, 1)),
  k: () => show(step(listed(), group, -1)),
  "]": () => stepQuestion(1),
  "[": () => stepQuestion(-1),
  a: () => $("all").click(),
  h: () => $("hide").click(),
  "/": () => $("find").select(),
};
const onAnswer = {
  Enter: () => save(decision()),
  u: () => group.decision && save(null),
  f: () => give(group.out_of),
  0: () => give(0),
  p: () => $("points").select(),
  c: () => $("comment").focus(),
  w: () => $("why").focus(),
  e: () => $("rubric").querySelector("[type=number]")?.select(),
  r: () => ($("reuse").focus(), $("reuse").showPicker?.()),
  s: () => $("scope").focus(),
  o: () => $("report").hidden || $("report").click(),
};
for (let key = 1; key <= 9; key++) onAnswer[key] = () => $("rubric").querySelectorAll("[type=checkbox]")[key - 1]?.click();

const isField = (node) => node.matches("textarea, select, input:not([type=checkbox])");

// A key means what it would have meant had the page kept up: after `c`, the letters are a comment.
function press(key) {
  const field = document.activeElement;
  if (!isField(field)) return key in anywhere ? anywhere[key]() : group && onAnswer[key]?.();
  if (key === "Backspace") return document.execCommand("delete");
  if (key.length === 1) return document.execCommand("insertText", false, key);
  field.blur();
  return key === "Enter" && field.matches("#comment, #points, #why") && onAnswer.Enter();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.isComposing || event.altKey || ((event.ctrlKey || event.metaKey) && key !== "Enter")) return;
  if (key === "Enter" && (event.shiftKey || target.matches("button, a"))) return;
  const leaves = key === "Enter" || key === "Escape";
  const typedAhead = busy > 0 && (key.length === 1 || key === "Backspace");
  if (!leaves && (isField(target) || !(typedAhead || key in anywhere || key in onAnswer))) return;
  event.preventDefault();
  if (key === "Enter" && event.repeat) return;
  if (!isField(target)) return act(() => press(key));
  target.blur();
  if (key === "Enter" && target.matches("#comment, #points, #why")) act(onAnswer.Enter);
});

$("form").oninput = ({ target }) => {
  if (target.matches("#rubric [type=checkbox]")) $("points").value = "";
  if (target.matches("#points, #comment, #rubric [type=checkbox]")) edited();
};
$("form").onsubmit = (event) => {
  event.preventDefault();
  $("save").blur();
  act(onAnswer.Enter);
};
$("remove").onclick = () => ($("remove").blur(), act(onAnswer.u));
$("reuse").onchange = () => {
  $("comment").value = [$("comment").value.trim(), $("reuse").value].filter(Boolean).join("\n");
  $("reuse").value = "";
  $("reuse").blur();
  edited();
};
$("question").onchange = ({ target: { value } }) => ($("question").blur(), act(() => openQuestion(value)));
$("scope").onchange = () => act(drawAnswer);
$("find").oninput = () => act(() => show(listed()[0]));
$("all").onchange = () => act(() => show(listed().includes(group) ? group : listed()[0]));
$("hide").onchange = () => {
  localStorage.setItem("hide", $("hide").checked ? "yes" : "");
  act(() => show(group, $("scope").value));
};
$("who").onchange = () => localStorage.setItem("who", $("who").value);
addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());

$("hide").checked = !!localStorage.getItem("hide");
$("who").value = localStorage.getItem("who") || $("who").value;
act(() => openQuestion(decodeURIComponent(location.hash.slice(1))));

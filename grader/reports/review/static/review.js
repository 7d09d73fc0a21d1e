// Starts the review page, and wires the controls that are not commands.
import { $ } from "./dom.js";
import { hasDrafts } from "./drafts.js";
import { switches } from "./keys.js";
import { isOnShow, listed, placeAt } from "./list.js";
import {
  changeScope,
  find,
  openAddress,
  openQuestion,
  showAgain,
  showFirst,
  showStudent,
  showWording,
} from "./moving.js";
import { act } from "./queue.js";
import { post } from "./server.js";
import { state } from "./state.js";

// Cookies, because they outlast a restart on another port, as the browser's other storage does not.
function remember(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is not in every browser
  document.cookie = `marginalia-${name}=${encodeURIComponent(value)}; path=/; max-age=31536000; samesite=strict`;
}

function recall(name) {
  return new URLSearchParams(document.cookie.replaceAll("; ", "&")).get(`marginalia-${name}`);
}

Object.assign(switches, {
  find,
  all: () => (listed().some(isOnShow) ? showAgain() : showFirst()),
  wording: () => ($("wording").checked ? showWording() : showFirst()),
  async hide() {
    remember("hide", $("hide").checked ? "yes" : "no");
    $("message").textContent = "";
    if ($("hide").checked) $("find").value = "";
    await showAgain();
    await find();
    await post("hide", { hide: $("hide").checked });
  },
});
for (const id of ["all", "wording", "hide"]) $(id).onchange = () => act(switches[id]);
$("find").oninput = () => act(find);
$("who").oninput = () => remember("who", $("who").value);
$("question").onchange = ({ target: { value } }) => act(() => openQuestion(value));
$("scope").onchange = ({ target: { value } }) => act(() => changeScope(value));
$("form").onsubmit = (event) => event.preventDefault();
$("groups").onclick = ({ target }) => {
  const place = placeAt(target.closest("button")?.value);
  // By its student, since the view may be newer by the time that its turn comes.
  if (place) act(() => showStudent(place.only ?? place.group.students[0].student, place.only));
};
addEventListener("hashchange", () => act(openAddress));
addEventListener("beforeunload", (event) => {
  if (state.view?.questions.some(({ id }) => hasDrafts(id))) event.preventDefault();
});

$("hide").checked = (recall("hide") ?? document.body.dataset.hide) === "yes";
$("who").value = recall("who") || $("who").value;
act(openAddress);

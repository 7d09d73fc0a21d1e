// Only the rows on show are laid out, which keeps a class of thousands quick.
const table = document.getElementById("students");
const [filter, more, count] = ["filter", "more", "count"].map((id) => document.getElementById(id));
const collator = new Intl.Collator(undefined, { numeric: true });
let rows = [...table.tBodies[0].rows];
let limit = Number(table.dataset.firstRows);

// Letters that Unicode does not split into a plain one and an accent.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss" };
const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/./g, (letter) => PLAIN[letter] ?? letter);

const texts = new Map();
function textOf(row) {
  if (!texts.has(row)) texts.set(row, plain([...row.cells].map((cell) => cell.textContent).join(" ")));
  return texts.get(row);
}

function draw(most = limit) {
  const words = plain(filter.value).match(/[^\s,]+/g) ?? [];
  const matching = rows.filter((row) => words.every((word) => textOf(row).includes(word)));
  const shown = matching.slice(0, most);
  for (const row of shown) row.hidden = false;
  table.tBodies[0].replaceChildren(...shown);
  more.hidden = shown.length === matching.length;
  count.textContent = `${shown.length} of ${matching.length}`;
}

[...table.tHead.rows[0].cells].forEach((heading, column, headings) => {
  heading.onclick = () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const numeric = column === 2 || (column > 3 && column < headings.length - 1);
    const key = ({ textContent: text }) => (!numeric ? text : /\d/.test(text) ? Number(text) : -1);
    const keyed = rows.map((row) => [key(row.cells[column]), row]);
    keyed.sort(([a], [b]) => sign * (numeric ? a - b : collator.compare(a, b)));
    rows = keyed.map(([, row]) => row);
    draw();
  };
});
filter.oninput = () => draw();
// After Back, a browser fills the filter in again only once the page has been shown.
addEventListener("pageshow", () => setTimeout(draw));
addEventListener("beforeprint", () => draw(rows.length));
addEventListener("afterprint", () => draw());
more.onclick = () => {
  limit *= 10;
  draw();
};
draw();

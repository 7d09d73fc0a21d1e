// Only the rows on show are laid out, which keeps a class of thousands quick.
const table = document.getElementById("students");
const [filter, more, count] = ["filter", "more", "count"].map((id) => document.getElementById(id));
const collator = new Intl.Collator(undefined, { numeric: true });
let rows = [...table.tBodies[0].rows];
let limit = Number(table.dataset.firstRows);

function draw() {
  const text = filter.value.trim().toLowerCase();
  const matching = text ? rows.filter((row) => row.textContent.toLowerCase().includes(text)) : rows;
  const shown = matching.slice(0, limit);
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
filter.oninput = draw;
more.onclick = () => {
  limit *= 10;
  draw();
};
draw();

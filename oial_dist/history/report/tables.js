// A long table is shown a page at a time, from the data. The rows that are written out serve readers without scripts.

const ROWS_A_PAGE = 20;
const MOST_PRINTED = 2000;

function startPaging(holder, rows) {
  const body = holder.querySelector("tbody");
  const pattern = body.rows[0];
  const names = Array.from(pattern.cells, (cell) => cell.dataset.label);
  const [filter, place] = [holder.querySelector("input"), holder.querySelector("output")];
  const [previous, next] = holder.querySelectorAll("button");
  let [kept, start] = [rows, 0];

  function drawLine(row) {
    const line = pattern.cloneNode(true);
    row.forEach((cell, column) => (line.cells[column].textContent = cell));
    return line;
  }

  function show(from, count = ROWS_A_PAGE) {
    if (from < 0 || (from && from >= kept.length)) return;
    start = from;
    const page = kept.slice(start, start + count);
    body.replaceChildren(...page.map(drawLine));
    const shown = `Rows ${grouped(start + 1)} to ${grouped(start + page.length)} of ${grouped(kept.length)}`;
    place.value = page.length ? shown : "No row has all of those words.";
    [previous.ariaDisabled, next.ariaDisabled] = [!start, start + ROWS_A_PAGE >= kept.length];
  }

  filter.oninput = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const has = (word, cell, column) =>
      cell.toLowerCase().includes(word) || `${names[column]}=${cell}`.toLowerCase() === word;
    kept = rows.filter((row) => words.every((word) => row.some((cell, column) => has(word, cell, column))));
    show(0);
  };
  previous.onclick = () => show(start - ROWS_A_PAGE);
  next.onclick = () => show(start + ROWS_A_PAGE);
  addEventListener("beforeprint", () => show(0, MOST_PRINTED));
  addEventListener("afterprint", () => show(0));
  show(0);
}

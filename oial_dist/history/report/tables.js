// A long table holds only its first page. The rest comes from the data, a page at a time.

function startPaging(holder, rows) {
  const body = holder.querySelector("tbody");
  const [size, classes] = [body.rows.length, Array.from(holder.querySelectorAll("th"), (cell) => cell.className)];
  const [filter, place] = [holder.querySelector("input"), holder.querySelector("output")];
  const [previous, next] = holder.querySelectorAll("button");
  let [kept, start] = [rows, 0];

  function show(from) {
    if (from < 0 || (from && from >= kept.length)) return;
    start = from;
    const page = kept.slice(start, start + size);
    const cells = (row) => row.map((cell, column) => element("td", { class: classes[column] }, cell));
    body.replaceChildren(...page.map((row) => element("tr", {}, ...cells(row))));
    const shown = `Rows ${grouped(start + 1)} to ${grouped(start + page.length)} of ${grouped(kept.length)}`;
    place.value = page.length ? shown : "No row has all of those words.";
    [previous.ariaDisabled, next.ariaDisabled] = [!start, start + size >= kept.length];
  }

  filter.oninput = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    kept = rows.filter((row) => words.every((word) => row.some((cell) => cell.toLowerCase().includes(word))));
    show(0);
  };
  previous.onclick = () => show(start - size);
  next.onclick = () => show(start + size);
  show(0);
}

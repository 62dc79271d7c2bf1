// Charts. Python has placed everything from 0 to 1 along each axis, and per cents keep that true at any width.

const MARKERS = ["M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M-3.6-3.6h7.2v7.2h-7.2Z", "M0-5l4.8 8.4h-9.6Z",
  "M0-5l5 5-5 5-5-5Z", "M0 5l4.8-8.4h-9.6Z", "M-1.6-5h3.2v3.4h3.4v3.2h-3.4v3.4h-3.2v-3.4h-3.4v-3.2h3.4Z"];
const LETTER = 6.8; // The width of one on an axis, in pixels.

const percent = (share) => `${(100 * share).toFixed(2)}%`;
const seriesClass = (series) => `series-${series % MARKERS.length}`;
const longest = (ticks) => LETTER * Math.max(0, ...ticks.map(([, label]) => label.length));
// A name may differ from the next anywhere, so it is broken into lines and never cut.
function inLines(label, room) {
  const letters = Math.max(1, Math.floor(room / LETTER));
  return label.match(RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S{1,${letters}}`, "gu")) ?? [];
}

// A bound is drawn hollow.
function marker(series, place, isBound) {
  const path = shape("path", { d: MARKERS[series % MARKERS.length], class: isBound ? "marker hollow" : "marker" });
  return shape("svg", place, path);
}

// As many ticks as have room, each `gap` from the last.
function thinned(ticks, gap) {
  let last = -Infinity;
  return ticks.filter(([at]) => Math.abs(at - last) >= gap && ((last = at), true));
}

// `along` is the axis of scores or settings, and `value` that of chances. A sideways chart has a row for each name.
function drawPlot(chart, { along, value, marks }, width) {
  const { isSideways } = chart;
  const hasNamesAbove = isSideways && (width < 520 || longest(along.ticks) > width * 0.5);
  const lines = Math.max(1, ...along.ticks.map(([, label]) => inLines(label, width - 20).length));
  const [across, upward] = isSideways ? [value, along] : [along, value];
  const left = hasNamesAbove ? 8 : longest(upward.ticks) + 14;
  const height = isSideways ? along.ticks.length * (hasNamesAbove ? 26 + 14 * lines : 24) + 8 : 210;
  const shares = (at, worth) => (isSideways ? [worth, at] : [at, 1 - worth]);
  const place = (at, worth) => ({ x: percent(shares(at, worth)[0]), y: percent(shares(at, worth)[1]) });
  const line = (kind, from, to) => shape("line", { class: kind, x1: from.x, y1: from.y, x2: to.x, y2: to.y });

  const svg = shape("svg", { height, width: "100%", "aria-hidden": true });
  svg.classList.toggle("dense", !isSideways && marks.length > width / 2);
  const tick = (attributes, label) => svg.append(shape("text", attributes, label));
  const gap = (longest(across.ticks) + 14) / (Math.min(width, 800) - left); // So they fit on paper too.
  for (const [at, label] of thinned(across.ticks, gap)) {
    if (isSideways) svg.append(line("grid", place(0, at), place(1, at)));
    const anchor = at < gap / 3 && hasNamesAbove ? "start" : at > 1 - gap / 3 && isSideways ? "end" : "middle";
    tick({ x: percent(at), y: "100%", dy: 17, "text-anchor": anchor }, label);
  }
  for (const [at, label] of isSideways ? upward.ticks : thinned(upward.ticks, 22 / height)) {
    const y = percent(isSideways ? at : 1 - at);
    svg.append(line("grid", { x: 0, y }, { x: "100%", y }));
    if (!hasNamesAbove) tick({ x: -8, y, dy: 4, "text-anchor": "end", class: isSideways ? "name" : "" }, label);
    else inLines(label, width - 20).reverse().forEach((part, up) => tick({ y, dy: -9 - 14 * up, class: "name" }, part));
  }
  svg.append(line("axis", { x: 0, y: "100%" }, { x: "100%", y: "100%" }));

  const latest = {};
  const drawn = marks.map(({ at, worth, low, high, series, isBound, breadth }) => {
    const { form } = chart.series[series];
    const [group, spot] = [shape("g", { class: seriesClass(series) }), place(at, worth)];
    if (form !== "marks" && form !== "bars" && latest[series] && !isBound) group.append(line("join", latest[series], spot));
    latest[series] = isBound ? null : spot;
    if (form === "bars") {
      if (hasNamesAbove) breadth /= 2 + lines; // To leave them room.
      const [width, height] = (isSideways ? [worth, breadth] : [breadth, worth]).map(percent);
      group.append(shape("rect", { class: "bar", ...place(at - breadth / 2, isSideways ? 0 : worth), width, height }));
    }
    if (low < high) group.append(line("interval", place(at, low), place(at, high)));
    if (form !== "bars") group.append(marker(series, spot, isBound));
    svg.append(group);
    return group;
  });
  const label = `${chart.caption}. The arrow keys read out its values.`;
  const plot = element("div", { class: "plot", tabindex: 0, role: "group", "aria-label": label }, svg);
  svg.style.cssText = `margin: ${hasNamesAbove ? 7 * lines : 0}px 0 0 ${left}px; width: calc(100% - ${left + 12}px)`;
  tellValues(plot, marks, drawn, (mark) => shares(mark.at, mark.worth), chart);
  const title = element("p", { class: "across", style: `margin-left: ${left}px` }, across.title);
  return [element("p", { class: "upward" }, upward.title), plot, title];
}

// The value of the mark nearest to a pointer, or of the one that the arrow keys have reached.
function tellValues(plot, marks, drawn, placeOf, { isSideways, series }) {
  const tip = element("div", { class: "tip", role: "status" });
  const inPixels = (mark, { x, y, width, height }) => [x + placeOf(mark)[0] * width, y + placeOf(mark)[1] * height];
  let current = null;

  function show(index) {
    drawn[current]?.classList.remove("current");
    current = index;
    tip.replaceChildren(...(marks[index]?.words ?? []).map((words, at) => element(at ? "span" : "b", {}, words)));
    if (index === null) return;
    drawn[index].classList.add("current");
    const frame = plot.getBoundingClientRect();
    const [x, y] = inPixels(marks[index], plot.firstChild.getBoundingClientRect());
    tip.style.left = `${Math.max(0, Math.min(x - frame.x - tip.offsetWidth / 2, frame.width - tip.offsetWidth))}px`;
    tip.style.top = `${y - frame.y - tip.offsetHeight - 12}px`;
  }

  plot.onpointermove = plot.onpointerdown = ({ clientX, clientY }) => {
    const box = plot.firstChild.getBoundingClientRect();
    const distances = marks.map((mark) => {
      const [x, y] = inPixels(mark, box);
      return Math.hypot(isSideways ? 0 : x - clientX, series[mark.series].form === "bars" ? 0 : (y - clientY) / 3);
    });
    show(distances.reduce((best, distance, at) => (distance < distances[best] ? at : best), 0));
  };
  plot.onpointerleave = ({ pointerType }) => void (pointerType === "mouse" && show(null));
  plot.onfocus = () => show(current ?? 0);
  plot.onblur = () => show(null);
  plot.onkeydown = (event) => {
    if (event.key === "Escape") return show(null);
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity }[event.key];
    if (!step) return;
    event.preventDefault();
    show(Math.max(0, Math.min(marks.length - 1, current + step)));
    tip.scrollIntoView({ block: "nearest" });
  };
  plot.append(tip);
}

// `width` is that of each panel.
function drawChart(holder, chart, width) {
  const key = ({ name, form }, series) => {
    if (!name || !chart.panels.some(({ marks }) => marks.some((mark) => mark.series === series))) return "";
    const square = { class: "bar", width: 14, height: 14 };
    const sign = form === "bars" ? shape("rect", square) : marker(series, { x: 7, y: 7 });
    return element("span", {}, shape("svg", { class: seriesClass(series), width: 14, height: 14 }, sign), name);
  };
  holder.querySelector(".legend").replaceChildren(...holder.querySelectorAll(".legend b"), ...chart.series.map(key));
  chart.panels.forEach((panel, at) => {
    const { title, marks } = panel;
    const heading = title ? [element("p", { class: "panel-title" }, title)] : [];
    const plot = marks.length ? drawPlot(chart, panel, width) : [element("p", { class: "nothing" }, "No odds to show")];
    holder.querySelector(".panels").children[at].replaceChildren(...heading, ...plot);
  });
}

// It is drawn when it comes near the screen or is printed, and again when its width changes.
function startChart(holder, chart) {
  let drawnWidth = null;
  const draw = () => {
    const width = holder.querySelector(".panels").firstChild.clientWidth;
    if (width !== drawnWidth) drawChart(holder, chart, (drawnWidth = width));
  };
  new IntersectionObserver((seen) => seen.at(-1).isIntersecting && draw(), { rootMargin: "200%" }).observe(holder);
  addEventListener("resize", () => drawnWidth !== null && draw());
  addEventListener("beforeprint", draw);
}

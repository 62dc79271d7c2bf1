// Brings to life what Python has written into the page. The data follows this script, so nothing starts before the end.

addEventListener("DOMContentLoaded", () => {
  document.body.classList.add("alive");
  for (const holder of document.querySelectorAll("[data-rows]")) startPaging(holder, DATA.rows[holder.dataset.rows]);
  for (const holder of document.querySelectorAll("[data-chart]")) startChart(holder, DATA.charts[holder.dataset.chart]);
  if (DATA.choices.length) startCalculator(DATA.choices);
  if (DATA.games.length) startStepper(DATA.games);
});

// The lifetime calculator. It rounds as present/rounding.py and history/lifetime_document.py do.

const grouped = (number, decimals = 0) =>
  number.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

const [DOWN, NEAREST, UP] = [-1, 0, 1];

// Digits past the fifteenth are the noise of arithmetic.
const parts = (value) => value.toExponential(14).split("e").map(Number);

function significant(value, digits, way) {
  const [mantissa, power] = parts(value);
  const units = [Math.floor, Math.round, Math.ceil][way + 1](Number(`${mantissa}e${digits - 1}`));
  return Number(`${units}e${power - digits + 1}`);
}

function figure(value, digits) {
  const [mantissa, power] = value.toExponential(digits - 1).split("e");
  if (power >= -6 && power < 15) return value ? grouped(value, Math.max(0, digits - 1 - power)) : "0";
  return `${mantissa} × 10${[...String(Number(power))].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[sign] ?? "⁻").join("")}`;
}

const rounded = (value, digits, way) => figure(significant(value, digits, way), digits);

// A value and its interval, which end at the place where that is 4 to 40 units wide. An exact value has none.
function ratio(value, [low, high]) {
  const isWhole = value < 1e15 && Math.abs(value - Math.round(value)) <= 1e-14 * value;
  const isEnough = (digits) => Math.abs(value - Number(value.toPrecision(digits))) <= 1e-14 * value;
  if (low === high) return [isWhole ? grouped(value) : figure(value, [1, 2, 3, 4, 5].find(isEnough) ?? 6), ""];
  const shorter = Math.min(value - low, high - value);
  const place = Math.floor(Math.log10(Math.min((high - low) / 4, shorter > 0 ? shorter : Infinity)));
  const toPlace = (number) => Math.max(parts(number)[1] - place + 1, 2);
  const digits = (number) => Math.min(toPlace(number), toPlace(value) + 2, 12);
  const shown = (number, way) => {
    const near = significant(number, digits(number), way);
    return figure(near, digits(near));
  };
  return [shown(value, NEAREST), `${shown(low, DOWN)} to ${shown(high, UP)}`];
}

const limit = (chance, digits, way) =>
  chance < 0.1 ? `1 in ${rounded(1 / chance, digits, -way)}` : `${rounded(100 * chance, digits, way)}%`;

function inALifetime({ chance, chance_interval: [low, high] }) {
  if (high < 1e-300) return ["under 1 in 10³⁰⁰"];
  if (chance === null || low < 1e-300) return [high > 0.9999 ? "unknown" : `under ${limit(high, 2, UP)}`];
  if (chance > 0.9999) return ["over 99.99%", low > 0.9999 ? "" : `over ${limit(low, 4, DOWN)}`];
  const [odds, oddsEnds] = ratio(1 / chance, [1 / high, 1 / low]);
  const [share, shareEnds] = ratio(100 * chance, [100 * low, 100 * high]);
  const ends = shareEnds.replace(/(.*) to 100.*/, "over $1");
  return chance < 0.1 ? [`1 in ${odds}`, oddsEnds] : [`${share}%`, ends && `${ends}%`];
}

// An average needs no more than three digits, even if it is exact.
const average = (value, [low, high]) =>
  low === high ? ratio(significant(value, 3, NEAREST), [0, 0]) : ratio(value, [low, high]);

function waitOf(years, interval) {
  const [unit, inAYear] = years >= 2 ? ["year", 1] : years * 52 >= 2 ? ["week", 52] : ["day", 364];
  if (years * inAYear <= 1) return ["a day or less"];
  const [shown, ends] = average(years * inAYear, interval.map((end) => end * inAYear));
  return [`${shown} ${unit}${shown === "1" ? "" : "s"}`, ends && `${ends} ${unit}s`];
}

// The chance, the wins to expect and the wait. Each is a figure, and what there is to say of its interval.
function prospects(habit, rate, interval) {
  const found = outlook(habit, rate, interval);
  if (interval[1] === 0) return [["never"], ["0"], ["for ever"]];
  if (!rate) {
    const bounds = [
      inALifetime(found)[0],
      `under ${rounded(found.expected_wins_interval[1], 2, UP)}`,
      `over ${rounded(found.wait_years_interval[0], 2, DOWN)} years`,
    ];
    return bounds.map((bound) => [bound, "No such game was seen, so only a bound is known (95% confidence)."]);
  }
  return [
    interval[0] === 1 ? ["certain"] : inALifetime(found),
    average(found.expected_wins, found.expected_wins_interval),
    waitOf(found.wait_years, found.wait_years_interval),
  ].map(([value, ends]) => [value, ends ? `95% interval: ${ends}` : ""]);
}

function calculate(choice) {
  const [, odds, rate, ...interval] = choice.rungs[byId("rung").selectedIndex];
  let habit;
  try {
    habit = parseHabit(...["per-week", "years", "wins"].map((id) => byId(id).value));
  } catch (refusal) {
    return byId("outlook").replaceChildren(element("p", { class: "notice fail" }, refusal.message));
  }
  const wins = counted(habit.wins, "win");
  const labels = [`Chance of at least ${wins}`, "Wins to expect", `Average wait for ${wins}`];
  const tiles = prospects(habit, rate, interval).map(([value, ends = ""], at) =>
    element("p", {}, element("span", {}, labels[at]), element("b", {}, value), element("small", {}, ends)));
  const games = rate && Number((habit.wins / rate).toPrecision(2));
  const inGames = games === 1 ? "1 game" : `${ratio(games, [0, 0])[0]} games`;
  if (games) tiles[2].append(element("small", {}, `That is about ${inGames}.`));
  byId("outlook").replaceChildren(
    element("p", { class: "muted" }, choice.about),
    element("p", {}, `You play ${counted(habit.games, "game")} in all. The odds in each game: ${odds}.`),
    element("div", { class: "tiles" }, ...tiles),
  );
}

function startCalculator(choices) {
  const chosen = () => choices[byId("rules").selectedIndex];
  const showRungs = () => {
    byId("rung").replaceChildren(...chosen().rungs.map(([words]) => new Option(words)));
    byId("rung").selectedIndex = chosen().win;
  };
  byId("rules").append(...choices.map(({ name }) => new Option(name)));
  byId("calculator").oninput = ({ target }) => {
    if (target.id === "rules") showRungs();
    calculate(chosen());
  };
  showRungs();
  calculate(chosen());
}

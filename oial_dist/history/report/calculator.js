// The lifetime calculator. It rounds as render/text.py and history/odds_view.py do.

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

function figure(value, digits = 3, way = NEAREST) {
  if (way) value = significant(value, value < 1e14 ? Math.max(digits, parts(value)[1] + 1) : digits, way);
  const [mantissa, power] = value.toExponential(digits - 1).split("e");
  if (power >= -6 && power < 15) return value ? grouped(value, Math.max(0, digits - 1 - power)) : "0";
  return `${mantissa} × 10${[...String(Number(power))].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[sign] ?? "⁻").join("")}`;
}

const rounded = (value, digits = 3, way = NEAREST) =>
  figure(value >= 1e6 ? significant(value, digits, way) : value, digits, way);

function chanceInWords(chance, digits = 3, way = NEAREST) {
  if (chance < 1e-300) return "under 1 in 10³⁰⁰";
  if (chance > 0.9999) return "over 99.99%";
  if (chance < 0.1) return `1 in ${rounded(1 / chance, digits, -way)}`;
  return `${figure(100 * chance, chance > 0.999 ? Math.max(digits, 4) : digits, way)}%`;
}

// A value and the ends of its interval, with the digits that it takes to tell those apart.
function withEnds(value, [low, high], inWords) {
  const earned = Math.floor(Math.log10(value)) - Math.floor(Math.log10((high - low) / 4)) + 1;
  const digits = value && high > low ? Math.min(6, Math.max(3, earned)) : 3;
  const ends = new Set([inWords(low ?? 0, digits, DOWN), inWords(high ?? 0, digits, UP)]);
  return [inWords(value, digits), [...ends].join(" to ")];
}

// The chance, the wins to expect and the wait. Each is a figure, and what there is to say of its interval.
function prospects(habit, rate, interval) {
  const found = outlook(habit, rate, interval);
  if (interval[1] === 0) return [["never"], ["0"], ["for ever"]];
  if (!rate) {
    const most = found.chance_interval[1];
    const bounds = [
      most > 0.9999 ? "unknown" : `under ${chanceInWords(most, 3, UP).replace("under ", "")}`,
      `under ${figure(found.expected_wins_interval[1], 3, UP)}`,
      `over ${figure(found.wait_years_interval[0], 3, DOWN)} years`,
    ];
    return bounds.map((bound) => [bound, "No such game was seen, so only a bound is known (95% confidence)."]);
  }
  const [chance, chanceEnds] = withEnds(found.chance, found.chance_interval, chanceInWords);
  const [years, yearsEnds] = withEnds(found.wait_years, found.wait_years_interval, rounded);
  return [
    [interval[0] === 1 ? "certain" : chance, chanceEnds],
    withEnds(found.expected_wins, found.expected_wins_interval, rounded),
    [`${years} years`, `${yearsEnds} years`],
  ].map(([value, ends]) => [value, interval[0] < interval[1] ? `95% interval: ${ends}` : ""]);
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
  if (rate) tiles[2].append(element("small", {}, `That is about ${rounded(habit.wins / rate)} games.`));
  byId("outlook").replaceChildren(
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

// The arithmetic of `oial odds`: the twin of stats/lifetime.py, and of `parse_habit` in history/lifetime.py.

const MOST_GAMES = 1e15;
const WIDEST_SUM = 1e5; // Past this spread, the terms of a tail are so alike that they are integrated.

// What Stirling's formula leaves of log(n!).
function stirlingError(n) {
  if (n < 50) return stirlingError(n + 1) + (n + 0.5) * Math.log1p(1 / n) - 1;
  return (1 / 12 - (1 / 360 - 1 / 1260 / n ** 2) / n ** 2) / n;
}

// The binomial probability of `hits + beyond`. It goes by the excess over the mean, so nothing large cancels.
function exactly(hits, beyond, trials, rate, rest) {
  const [won, lost] = [hits + beyond, trials - hits - beyond];
  if (!lost) return Math.exp(trials * (rate < rest ? Math.log(rate) : Math.log1p(-rest)));
  const excess = beyond + (rate < rest ? hits - trials * rate : trials * rest - (trials - hits));
  const part = (count, mean, over) => count * (count < mean / 2 ? Math.log(count / mean) : Math.log1p(over / mean));
  const deviance = part(won, trials * rate, excess) + part(lost, trials * rest, -excess);
  const correction = stirlingError(trials) - stirlingError(won) - stirlingError(lost);
  return Math.exp(correction - deviance) * Math.sqrt(trials / (2 * Math.PI * won * lost));
}

// The probability of `hits` or more, where they are above the mean. `rest` is 1 - rate.
function upperTail(hits, trials, rate, rest) {
  const spread = Math.sqrt(trials * rate * rest);
  const first = exactly(hits, 0, trials, rate, rest);
  let sum = 0;
  if (first && spread > WIDEST_SUM) {
    const step = spread / Math.max(1, (hits - trials * rate) / spread) / 100;
    for (let at = 0; at < 4000; at++) { // Simpson's rule.
      sum += (at ? 2 + 2 * (at % 2) : 1) * exactly(hits, at * step - 0.5, trials, rate, rest);
    }
    return (sum * step) / 3;
  }
  for (let won = hits, term = first; term > sum * 1e-17; won++) {
    sum += term;
    term *= ((trials - won) * rate) / ((won + 1) * rest);
  }
  return sum;
}

function atLeast(hits, trials, rate) {
  if (rate === 0 || rate === 1) return rate;
  if (hits > trials * rate) return upperTail(hits, trials, rate, 1 - rate);
  return 1 - upperTail(trials - hits + 1, trials, 1 - rate, rate);
}

// With the names that `oial odds --json` gives.
function outlook({ perWeek, wins, games }, rate, [low, high]) {
  const isEstimated = rate > 0 || high === 0;
  const wait = (at, gamesAUnit = 1) => (at ? wins / at / gamesAUnit : null);
  return {
    chance: isEstimated ? atLeast(wins, games, rate) : null,
    chance_interval: [low, high].map((end) => atLeast(wins, games, end)),
    expected_wins: isEstimated ? games * rate : null,
    expected_wins_interval: [games * low, games * high],
    wait_games: wait(rate),
    wait_games_interval: [wait(high), wait(low)],
    wait_years: wait(rate, perWeek * 52),
    wait_years_interval: [wait(high, perWeek * 52), wait(low, perWeek * 52)],
  };
}

// 1000000, 1e6, 1,000,000, 10^6 or 1M. Anything else is NaN, and so is 1.000, which is one to some and 1,000 to others.
function wholeNumber(typed) {
  let text = typed.trim().toLowerCase().replaceAll("_", "").replace(/^10(\^|\*\*)/, "1e");
  if (/^\d{1,3}(([, \u00a0\u202f']\d{3})+|(\.\d{3}){2,})$/.test(text)) text = text.replace(/\D/g, "");
  const [, digits, power = 0, suffix] = text.match(/^\+?(\d+\.?\d*|\.\d+)(?:e([+-]?\d{1,3}))? ?([kmbgt]?)$/) ?? [];
  const number = Number(`${digits}e${Number(power) + ({ k: 3, m: 6, b: 9, g: 9, t: 12 }[suffix] ?? 0)}`);
  return Number.isInteger(number) && !/^[1-9]\d{0,2}\.\d{3}$/.test(text) ? number : NaN;
}

// Bad input is a RangeError that names the field.
function parseHabit(typedPerWeek, typedYears, typedWins) {
  const amount = (name, typed) => {
    const isDecimal = /^(0?\.|\d{1,15}\.(?!\d{3}$))\d{1,9}$/.test(typed.trim());
    const number = isDecimal ? Number(typed) : wholeNumber(typed);
    if (number > 0 && number <= MOST_GAMES) return number;
    throw RangeError(`${name}: give a number above 0, such as 7 or 0.5.`);
  };
  const [perWeek, years] = [amount("Games a week", typedPerWeek), amount("Years", typedYears)];
  const wins = wholeNumber(typedWins);
  if (!(wins >= 1 && wins <= MOST_GAMES)) throw RangeError("Wins: give a whole number from 1 to 10¹⁵.");
  const unrounded = perWeek * 52 * years;
  const games = unrounded % 2 === 0.5 ? Math.floor(unrounded) : Math.round(unrounded); // Python rounds halves to even.
  if (games < 1 || games > MOST_GAMES) throw RangeError("That must come to between 1 and 10¹⁵ games.");
  if (wins > games) throw RangeError(`Wins: that is more than the ${counted(games, "game")} played in that time.`);
  return { perWeek, years, wins, games };
}

// What the browser remembers: personal bests, and which rules have been taught.

const unsaved = {}; // For a browser that keeps nothing, as in a private window.

function recall(key) {
  try {
    return unsaved[key] ?? JSON.parse(localStorage.getItem(`oial ${key}`));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`oial ${key}`, JSON.stringify(value));
  } catch {
    unsaved[key] = value;
  }
}

// How many games were finished under these rules, the best of them, and the best without aids.
function recallBests(game) {
  const kept = recall(`bests ${game.key}`);
  const isSound = (one) => game.scores.some(({ score }) => score === one?.score) && Array.isArray(one.aids);
  const [best, unaided] = [kept?.best, kept?.unaided].map((one) => (isSound(one) ? one : null));
  return { games: Number(kept?.games) || 0, best, unaided };
}

// Count a finished round, and say whether it beat an earlier best.
function rememberRound({ game, score, aids }) {
  const { games, best, unaided } = recallBests(game);
  const played = { score, aids: [...aids], time: Date.now() };
  const place = (one) => game.scores.findIndex(({ score }) => score === one.score) + (one.aids.length ? 0.5 : 0);
  const better = (kept) => (kept && place(kept) <= place(played) ? kept : played);
  const bests = { games: games + 1, best: better(best), unaided: aids.size ? unaided : better(unaided) };
  remember(`bests ${game.key}`, bests);
  return [best, aids.size ? null : unaided].some((kept) => kept && better(kept) === played);
}

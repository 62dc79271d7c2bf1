// What the browser remembers: personal bests, unfinished games, and which lessons have been seen.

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

// Each page has its own unfinished games, so that one that was sent with a numbered deal opens on that deal.
const ofThisPage = (key) => `${key} on ${JSON.stringify([DATA.games[0].key, DATA.seed, DATA.index])}`;

function rememberUnfinished(round, { secret }) {
  const { game, numbered, aids, steps } = round;
  const taken = steps.slice(1).map(({ move, continues }) => [move, continues]);
  const kept = { secret, numbered: numbered && [numbered.seed, numbered.index].map(String), aids: [...aids], taken };
  remember(ofThisPage(`round ${game.key}`), !round.isOver && kept);
  remember(ofThisPage("playing"), round.hasBegun && !round.isOver && game.key);
}

// The round and its seal, or null. Its steps are taken again, so nothing that is stored can make an illegal position.
function recallUnfinished(game) {
  try {
    const { secret, numbered, aids, taken } = recall(ofThisPage(`round ${game.key}`));
    const cards = secret.split(" ").slice(1);
    if (String([...cards].sort()) !== String(dealCards(game, null).sort())) return null;
    const round = new Round(game, cards, numbered && { seed: BigInt(numbered[0]), index: BigInt(numbered[1]) });
    for (const [move, continues] of taken) {
      const legal = round.moves.find(({ source, target }) => source === move?.source && target === move.target);
      if (round.isOver || (round.moves.length && !legal)) return null;
      round.step(legal, round.hasBegun && continues);
    }
    round.aids = new Set(aids);
    return round.isOver ? null : [round, { secret, commitment: sha256(secret) }];
  } catch {
    return null;
  }
}

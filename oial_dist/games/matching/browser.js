// The two-deck matching games. The second deck follows the first in `cards`, and a step's row is the pair just turned.

RULES.matching = ({ endsAtAMiss }) => ({
  start: () => ({ dealt: 0, move: null, row: [], pairs: 0 }),

  deal({ dealt, pairs }, cards) {
    const size = cards.length / 2;
    if (dealt === size || (endsAtAMiss && pairs < dealt)) return null;
    const [one, other] = [cards[dealt], cards[size + dealt]];
    return { dealt: dealt + 1, move: null, row: [[one], [other]], pairs: pairs + (one === other ? 1 : 0) };
  },

  moves: () => [],

  score: (step) => step.pairs,
});

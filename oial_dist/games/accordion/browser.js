// Once In A Lifetime where whole piles move. A card is its two letters, and a pile has its top card last.

RULES.accordion = ({ aims, under, cascades, dealsFirst }, habits) => {
  const traits = { rank: (card) => card[0], suit: (card) => card[1], colour: (card) => "DH".includes(card[1]) };
  const match = (one, other, tested) =>
    one === "JK" || other === "JK" || tested.some((trait) => traits[trait](one) === traits[trait](other));

  // The twin of `preference` in cards/deal.py. `tosses` are the bounds of each word's draws.
  function randomOrder(turn, draws) {
    const [left, first, { length }] = [aims.map(([distance]) => distance), turn * (aims.length - 1), habits.tosses];
    const drawn = draws(Math.floor(first / length), habits.tosses).slice(first % length).slice(0, aims.length - 1);
    return [...drawn.map((draw) => left.splice(draw, 1)[0]), ...left];
  }

  return {
    start(cards) {
      const row = dealsFirst ? cards.map((card) => [card]) : [];
      return { dealt: row.length, move: null, row };
    },

    deal: ({ dealt, row }, cards) =>
      dealt < cards.length ? { dealt: dealt + 1, move: null, row: [...row, [cards[dealt]]] } : null,

    // Piles from the left, and targets from the nearest. With no cascade only the card just dealt moves, once.
    moves({ move, row }) {
      const moves = [];
      if (!cascades && move) return moves;
      for (let source = cascades ? 0 : row.length - 1; source < row.length; source++) {
        for (const [distance, tested] of aims) {
          const target = source - distance;
          if (target >= 0 && match(row[source].at(-1), row[target].at(-1), tested)) moves.push({ source, target });
        }
      }
      return moves;
    },

    after({ dealt, row }, move) {
      const piles = [...row];
      const [lifted] = piles.splice(move.source, 1);
      piles[move.target] = under ? [...lifted, ...row[move.target]] : [...row[move.target], ...lifted];
      return { dealt, move, row: piles };
    },

    usual(moves, steps, draws) {
      const { source } = moves.at(habits.rightmost ? -1 : 0);
      const options = moves.filter((move) => move.source === source);
      if (!habits.tosses) return options.at(habits.far ? -1 : 0);
      const turn = cascades ? steps.filter((step) => step.move).length : steps.at(-1).dealt - 1;
      const order = randomOrder(turn, draws);
      return order.flatMap((distance) => options.filter((move) => source - move.target === distance))[0];
    },

    score: (step) => step.row.length,
  };
};

// One game in a person's hands. It knows nothing of the screen.

const RULES = {}; // Each game's own script adds to this.

class Round {
  // `numbered` has the seed and the index of the deal, if it has any.
  constructor(game, cards, numbered = null) {
    Object.assign(this, { game, cards, numbered });
    this.rules = RULES[game.rules](game.fields, game.habits);
    this.steps = [this.rules.start(cards)];
    this.aids = new Set();
    this.coins = numbered ?? { seed: BigInt(randomBelow(WORD)), index: 0n };
  }

  get last() { return this.steps.at(-1); }
  get moves() { return this.rules.moves(this.last); }
  get score() { return this.rules.score(this.last); }
  get isOver() { return !this.moves.length && !this.rules.deal(this.last, this.cards); }
  get hasBegun() { return this.steps.length > 1; }

  // Make a move, or without one deal a card. Steps that `continues` joins to a turn are undone with it.
  step(move, continues = false) {
    const next = move ? this.rules.after(this.last, move) : this.rules.deal(this.last, this.cards);
    this.steps.push({ ...next, continues });
  }

  // Take the next step if there is only one, and say whether there was.
  stepIfForced(continues) {
    if (this.isOver || this.moves.length > 1) return false;
    this.step(this.moves[0], continues);
    return true;
  }

  undo() {
    while (this.steps.pop().continues);
    this.aids.add("undo");
  }

  hint() {
    this.aids.add("hints");
    const draws = (number, bounds) => drawsOf(this.game.deck, this.coins, PREFERENCE, number, bounds);
    return this.rules.usual(this.moves, this.steps, draws);
  }
}

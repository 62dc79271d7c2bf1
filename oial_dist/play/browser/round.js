// One game in a person's hands. It knows nothing of the screen.

const RULES = {}; // Each game's own script adds to this.

class Round {
  constructor(game, cards) {
    this.game = game;
    this.cards = cards;
    this.rules = RULES[game.rules](game.fields, game.habits);
    this.turns = [this.rules.start(cards)]; // The step after each thing that the person did.
    this.aids = new Set();
  }

  get last() { return this.turns.at(-1); }
  get moves() { return this.rules.moves(this.last); }
  get score() { return this.rules.score(this.last); }
  get isOver() { return !this.moves.length && !this.rules.deal(this.last, this.cards); }

  // Make a move, or without one deal a card. Steps that `continues` joins to a turn are undone with it.
  step(move, continues = false) {
    const next = move ? this.rules.after(this.last, move) : this.rules.deal(this.last, this.cards);
    this.turns.splice(this.turns.length - (continues ? 1 : 0), 1, next);
  }

  // Take the next step if there is only one, and say whether there was.
  stepIfForced(continues) {
    if (this.isOver || this.moves.length > 1) return false;
    this.step(this.moves[0], continues);
    return true;
  }

  undo() {
    this.turns.pop();
    this.aids.add("undo");
  }

  hint() {
    this.aids.add("hints");
    return this.rules.usual(this.moves);
  }
}

// The deal that a seed and an index name, as docs/deal.md specifies it, and a shuffle that nobody can foresee.

const FIRST_PAGE = [
  [38, 26, 25, 2, 45, 42, 23], [39, 14, 8, 34, 27, 21], [47, 30, 28, 37, 35, 7, 4], [52, 19, 18, 46, 15, 10, 5],
  [36, 33, 29, 49, 48], [50, 24, 22, 41, 32, 31], [20, 17, 12, 3, 51, 43, 16], [40, 13, 9, 44, 11, 6],
];
const WORD = 2 ** 32;
const PREFERENCE = 2; // The use of the words that make a player's random choices.

function chacha8(start) {
  const x = Uint32Array.from(start);
  for (let round = 0; round < 8; round++) {
    for (let a = 0; a < 4; a++) {
      const [b, c, d] = [1, 2, 3].map((row) => 4 * row + ((a + (round % 2) * row) % 4));
      for (const [p, q, r, turn] of [[a, b, d, 16], [c, d, b, 12], [a, b, d, 8], [c, d, b, 7]]) {
        x[p] += x[q];
        x[r] ^= x[p];
        x[r] = (x[r] << turn) | (x[r] >>> (32 - turn));
      }
    }
  }
  return x.map((word, at) => word + start[at]);
}

// Each card is the one whose place among those that are left is `drawBelow` their number.
function drawDeck({ ranks, suits, packs, jokers }, drawBelow) {
  const ofRank = (rank) => [..."CDHS".slice(0, suits)].map((suit) => rank + suit);
  const pack = [..."A23456789TJQK".slice(0, ranks)].flatMap(ofRank);
  const left = [...pack.flatMap((card) => Array(packs).fill(card)), ...Array(jokers).fill("JK")];
  return [...left].map(() => left.splice(drawBelow(left.length), 1)[0]);
}

// What the word of this number draws below each of its bounds. The seed and the index are BigInts.
function drawsOf({ ranks, suits, packs, jokers }, { seed, index }, use, number, bounds) {
  const halves = (whole) => [Number(whole & 0xffffffffn), Number(whole >> 32n)];
  const fixed = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, ...halves(seed), ranks, suits, packs, jokers, 0, 0];
  const product = bounds.reduce((one, other) => one * other);
  let x, attempt = 0;
  do {
    const block = chacha8([...fixed, ...halves(index / 2n), 65536 * use + (number >> 3), attempt++]);
    x = block[8 * Number(index % 2n) + (number % 8)];
  } while (Math.imul(x, product) >>> 0 < WORD % product);
  return bounds.map((bound) => {
    const draw = Math.floor((x * bound) / WORD);
    x = (x * bound) % WORD;
    return draw;
  });
}

// `use` is 0 for the first deck and 1 for the second.
function numberedDeck(deck, numbered, use) {
  const [words, below] = [[...FIRST_PAGE], { 1: 0 }];
  const size = deck.ranks * deck.suits * deck.packs + deck.jokers;
  for (let bound = 53; bound <= size; bound += 3) words.push([bound, bound + 1, bound + 2]);
  words.forEach((bounds, number) => {
    drawsOf(deck, numbered, use, number, bounds).forEach((draw, at) => (below[bounds[at]] = draw));
  });
  return drawDeck(deck, (bound) => below[bound]);
}

function randomBelow(bound) {
  const [word] = crypto.getRandomValues(new Uint32Array(1));
  return word < WORD % bound ? randomBelow(bound) : word % bound;
}

// All the cards of a game: those of `numbered`, which has a seed and an index, or without it a fresh shuffle.
function dealCards({ deck, decks }, numbered) {
  const one = (use) => (numbered ? numberedDeck(deck, numbered, use) : drawDeck(deck, randomBelow));
  return Array.from({ length: decks }, (_, use) => one(use)).flat();
}

// Drawing cards and rows of piles. A card is its two letters, and is drawn 100 wide and 140 high.

// The outlines are 20 across, around the origin.
const SUITS = {
  C: ["clubs", "♣",
    "M-1.6-.9A4.8 4.8 0 1 1 1.6-.9L2.4-1.2A4.7 4.7 0 1 1 1 4.3Q1.3 8 3.6 10H-3.6Q-1.3 8-1 4.3A4.7 4.7 0 1 1-2.4-1.2Z"],
  D: ["diamonds", "♦", "M0-11Q3.6-5 8.4 0Q3.6 5 0 11Q-3.6 5-8.4 0Q-3.6-5 0-11Z"],
  H: ["hearts", "♥", "M0 10C-3 5-9.6 1-9.6-4.4C-9.6-10.6-1.6-11.2 0-4.8C1.6-11.2 9.6-10.6 9.6-4.4C9.6 1 3 5 0 10Z"],
  S: ["spades", "♠",
    "M0-10.5C3-6 9.2-2.6 9.2 2.2C9.2 7.2 3 8 .9 4Q1.2 8 3.6 10H-3.6Q-1.2 8-.9 4C-3 8-9.2 7.2-9.2 2.2C-9.2-2.6-3-6 0-10.5Z"],
};
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

// Where the pips of a number lie: the heights of those in both side columns, and of those in the middle.
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [[32, 70, 108], [51, 89]],
  9: [[28, 56, 84, 112], [70]],
  T: [[28, 56, 84, 112], [42, 98]],
};

// The upper half of a court card, from back to front: each part's class and outline.
const ROBE = [["robe", "M27 70V63Q30 54 43 52H57Q70 54 73 63V70Z"],
  ["gold", "M41 52L50 64L59 52L64 54L53 70H47L36 54Z"]];
const FACE = [["skin", "M42 32H58V42Q58 52 50 53Q42 52 42 42Z"], ["lines", "M45 39h3M52 39h3M50 40v4M48 47.5q2 1 4 0"]];
const COURTS = {
  J: [["gold", "M39 32H61L63 47Q58 50 56 46H44Q42 50 37 47Z"], ...ROBE, ...FACE,
    ["gold", "M56 27Q58 15 69 16Q68 26 56 27Z"], ["robe", "M37 34Q35 24 50 24Q64 24 63 34Z"]],
  Q: [["hair", "M41 30H59Q65 40 66 57H34Q35 40 41 30Z"], ...ROBE, ...FACE,
    ["gold", "M41 33L38 23Q43 28 45 25L50 18L55 25Q57 28 62 23L59 33Q50 30 41 33Z"]],
  K: [["grey", "M40 32H60Q61 44 65 50H35Q39 44 40 32Z"], ...ROBE, ...FACE,
    ["grey", "M42 43Q46 47 50 44.5Q54 47 58 43Q58 56 50 61Q42 56 42 43Z"],
    ["gold", "M40 33L36 18L44 25L50 16L56 25L64 18L60 33Z"]],
  JK: [...ROBE, ...FACE, ["robe", "M41 34Q40 27 31 30Q35 19 45 26Q46 19 50 15Q54 19 55 26Q65 19 69 30Q60 27 59 34Z"]],
};

const isRed = (card) => "DH".includes(card[1]);
const rankSign = (card) => card[0].replace("T", "10");
const cardName = (card) => (card === "JK" ? "joker" : `${RANK_NAMES[card[0]] ?? card[0]} of ${SUITS[card[1]][0]}`);
const cardSign = (card) => (card === "JK" ? "Joker" : `${rankSign(card)}${SUITS[card[1]][1]}\ufe0e`);

function drawCard(card) {
  const pip = (x, y, size) =>
    shape("path", { d: SUITS[card[1]][2], transform: `translate(${x} ${y}) scale(${size} ${y > 70 ? -size : size})` });
  const bothWaysUp = (draw) => [0, 180].map((turn) => shape("g", { transform: `rotate(${turn} 50 70)` }, ...draw()));
  const corner = () => {
    const downwards = (letter, at) => shape("text", { class: "small", x: 14, y: 20 + 14 * at }, letter);
    if (card === "JK") return [..."JOKER"].map(downwards);
    const narrow = card[0] === "T" ? { textLength: 21, lengthAdjust: "spacingAndGlyphs" } : {};
    return [shape("text", { x: 13, y: 26, ...narrow }, rankSign(card)), pip(13, 38, 0.66)];
  };

  const middle = () => {
    const court = COURTS[card] ?? COURTS[card[0]];
    if (court) {
      const figure = () => court.map(([part, d]) => shape("path", { class: part, d }));
      return [shape("rect", { class: "frame", x: 27, y: 11, width: 46, height: 118, rx: 2 }), ...bothWaysUp(figure)];
    }
    if (card[0] === "A") return [pip(50, 70, 2.3)];
    const [sides, centre] = PIPS[card[0]];
    const size = sides.length > 3 ? 0.9 : 1.02;
    return [...sides.flatMap((y) => [pip(34, y, size), pip(66, y, size)]), ...centre.map((y) => pip(50, y, size))];
  };

  const attributes = { class: isRed(card) ? "card red" : "card", viewBox: "0 0 100 140", role: "img" };
  return shape("svg", { ...attributes, "aria-label": cardName(card) }, ...middle(), ...bothWaysUp(corner));
}

// The top card, over the edges of the others and their number.
function drawPile(pile, tag = "div") {
  const drawn = element(tag, { class: "pile" }, drawCard(pile.at(-1)));
  if (pile.length > 1) drawn.append(element("span", { class: "size" }, String(pile.length)));
  drawn.classList.toggle("thick", pile.length > 1);
  return drawn;
}

const drawRow = (row) => element("div", { class: "row" }, ...row.map((pile) => drawPile(pile)));

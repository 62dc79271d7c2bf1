// Runs the script of a written page under Node, a line of input at a time: node page_player.js PAGE TASK [PLACE]
// PLACE is a game's place on the page's menu. The task `score` is a program for `oial verify`.

const { readFileSync } = require("node:fs");
const { createCipheriv } = require("node:crypto");

// In place of the system's randomness, a cipher's stream with a fixed key, so that a test of the shuffle repeats.
const stream = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16));
const getRandomValues = (words) => words.map(() => stream.update(Buffer.alloc(4)).readUInt32LE());

const [page, task, place] = process.argv.slice(2);
const script = readFileSync(page, "utf8").match(/<script>(.*)<\/script>/s)[1];
const load = new Function("addEventListener", "crypto", `${script}; return { DATA, Round, dealCards, sha256 };`);
const { DATA, Round, dealCards, sha256 } = load(() => {}, { getRandomValues });

function hinted(round) {
  while (!round.isOver) if (!round.stepIfForced(false)) round.step(round.hint());
  return round;
}

const tasks = {
  // As a person who takes every hint.
  score(line) {
    return hinted(new Round(DATA.games[place], line.split(" "))).score;
  },

  // The moves of such a person in a numbered game.
  hints(line) {
    const { place, seed, index } = JSON.parse(line);
    const [game, numbered] = [DATA.games[place], { seed: BigInt(seed), index: BigInt(index) }];
    const { steps } = hinted(new Round(game, dealCards(game, numbered), numbered));
    return JSON.stringify(steps.flatMap(({ move }) => (move ? [[move.source, move.target]] : [])));
  },

  // The row and the legal moves after each of the given steps.
  follow(line) {
    const { place, cards, moves } = JSON.parse(line);
    const round = new Round(DATA.games[place], cards);
    const seen = moves.map((move) => {
      round.step(move && { source: move[0], target: move[1] });
      return [round.last.row, round.moves.map(({ source, target }) => [source, target]), round.isOver];
    });
    return JSON.stringify(seen);
  },

  deal(line) {
    const { deck, decks, seed, index } = JSON.parse(line);
    return dealCards({ deck, decks }, seed && { seed: BigInt(seed), index: BigInt(index) }).join(" ");
  },

  sha256,
};

const lines = readFileSync(0, "utf8").split("\n").slice(0, -1);
console.log(lines.map((line) => tasks[task](line)).join("\n"));

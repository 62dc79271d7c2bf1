// What stands beside the table: the result, the ladder, the bests, the seal, and the lessons.

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const aboutScore = (game, wanted) => game.scores.find(({ score }) => score === wanted);
const withAids = (aids) => (aids.length ? `with ${new Intl.ListFormat("en-GB").format(aids.map(String))}` : "unaided");

function showResult(round, isRecord) {
  const { words, rarity, wins } = aboutScore(round.game, round.score);
  byId("result").classList.toggle("won", wins);
  byId("score").textContent = wins ? `${words}. You won!` : words;
  byId("rarity").textContent = rarity;
  byId("record").hidden = !isRecord;
}

// `reached` is a score, or null.
function showLadder(game, reached) {
  const showsAll = byId("all-rungs").checked;
  const rungs = game.scores.filter(({ score, odds, isMain }) => odds && (showsAll || isMain || score === reached));
  const rows = rungs.map(({ score, words, odds }) => {
    const row = element("tr", {}, element("th", { scope: "row" }, words), element("td", {}, odds));
    if (score === reached) row.setAttribute("aria-current", "true");
    return row;
  });
  byId("ladder").replaceChildren(...rows);
  byId("basis").textContent = game.basis;
}

function showBests(game) {
  const { games, best, unaided } = recallBests(game);
  const lines = [best, best?.aids.length ? unaided : null].filter(Boolean).map(({ score, aids, time }) => {
    const day = new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
    return element("p", {}, element("b", {}, aboutScore(game, score).words), ` ${withAids(aids)}, ${day}`);
  });
  const count = games ? `${counted(games, "game")} in this browser.` : "Finish a game, and it will be kept here.";
  byId("bests").replaceChildren(...lines, element("p", { class: "muted" }, count));
}

function showReveal({ secret, commitment }) {
  byId("reveal").hidden = false;
  byId("check").textContent = `printf %s '${secret}' | sha256sum`;
  byId("revealed-commitment").textContent = commitment;
}

function teach(game, number = 0) {
  const { heading, words, row, move } = game.lessons[number];
  const rows = [drawRow(row)];
  if (move) {
    rows[0].children[move.source].classList.add("movable");
    rows[0].children[move.target].classList.add("target");
    const after = RULES[game.rules](game.fields, game.habits).after({ row }, move);
    rows.push(element("span", {}, "becomes"), drawRow(after.row));
  }
  const isLast = number === game.lessons.length - 1;
  byId("lesson-number").textContent = `Step ${number + 1} of ${game.lessons.length}`;
  byId("lesson-heading").textContent = heading;
  byId("lesson-words").textContent = words;
  byId("example").replaceChildren(...rows);
  byId("lesson-next").textContent = isLast ? "Play" : "Next";
  byId("lesson-next").onclick = () => (isLast ? byId("lesson").close() : teach(game, number + 1));
  byId("lesson-back").disabled = number === 0;
  byId("lesson-back").onclick = () => teach(game, number - 1);
  if (!byId("lesson").open) byId("lesson").showModal();
  if (number === 0 || document.activeElement !== byId("lesson-back")) byId("lesson-next").focus();
}

// From the first lesson that this browser has not offered, so a house rule is taught to one who knows the game.
function teachWhatIsNew(game) {
  const first = game.lessons.findIndex(({ words }) => !recall(`taught ${words}`));
  if (first >= 0) teach(game, first);
  for (const { words } of game.lessons) remember(`taught ${words}`, true);
}

// The page at work: what each button and key does.

const CHOSEN = "a chosen deal";

let round, sealed;
let picked = null; // The place of a pile that waits to be told where to go, or which pile is to come.
let hinted = null;
let timer = null; // While cards are dealt on.

// `cards` are given to play a deal again.
function begin(game, numbered = null, cards = null) {
  if (round?.game === game && round.hasBegun) showReveal(sealed);
  const next = new Round(game, cards ?? dealCards(game, numbered), numbered);
  if (numbered || cards) next.aids.add(CHOSEN);
  takeUp(next, seal(next.cards));
}

// Go on with the unfinished round of these rules, if there is one.
function turnTo(game) {
  const unfinished = recallUnfinished(game);
  if (unfinished) return takeUp(...unfinished);
  const isAsked = !round && DATA.index !== null;
  begin(game, isAsked ? { seed: BigInt(DATA.seed), index: BigInt(DATA.index) } : null);
}

function takeUp(next, itsSeal) {
  [round, sealed] = [next, itsSeal];
  const { game, numbered, aids } = round;
  byId("game").selectedIndex = DATA.games.indexOf(game);
  byId("title").textContent = game.title;
  byId("rules").textContent = game.inWords;
  byId("commitment").textContent = sealed.commitment;
  const unnumbered = aids.has(CHOSEN) ? "The same deal" : "A fresh shuffle";
  byId("deal-name").textContent = numbered ? `Game ${numbered.index} of seed ${numbered.seed}` : unnumbered;
  showBests(game);
  act(() => {}, false);
  if (document.activeElement !== byId("game") && !round.isOver) focusOnNext();
  scrollTo(0, 0);
  teachWhatIsNew(game);
}

const isInProgress = () => round.hasBegun && !round.isOver;

// Change the round, and show it.
function act(change, hasStepped = true) {
  clearTimeout(timer);
  timer = picked = hinted = null;
  change();
  if (round.isOver) {
    showResult(round, rememberRound(round));
    showBests(round.game);
    showReveal(sealed);
  }
  rememberUnfinished(round, sealed);
  show(hasStepped);
}

const make = (move) => act(() => round.step(move));
const drop = (move) => (move ? make(move) : act(() => {}, false));

function dealOn(continues = false) {
  act(() => {
    round.stepIfForced(continues);
    if (isStill()) while (round.stepIfForced(true));
    const pause = !round.game.inPairs ? 300 : hasPair() ? 900 : 130;
    if (!round.isOver && round.moves.length < 2) timer = setTimeout(dealOn, pause, true);
  });
}

const hasPair = () => round.game.inPairs && round.last.dealt > 0 && round.last.row[0][0] === round.last.row[1][0];

// The moves that a click on a pile may mean: its own, or else those that lead to it.
function movesAt(place) {
  const own = round.moves.filter((move) => move.source === place);
  return own.length ? own : round.moves.filter((move) => move.target === place);
}

const litMoves = () => (hinted ? [hinted] : picked === null ? round.moves : movesAt(picked));

function pick(place) {
  const isNarrowed = hinted || (picked !== null && picked !== place);
  const aimed = isNarrowed && litMoves().find(({ source, target }) => source === place || target === place);
  if (aimed || movesAt(place).length === 1) return make(aimed || movesAt(place)[0]);
  const next = picked === place ? null : place;
  act(() => (picked = next), false);
}

function show(hasStepped) {
  const { game, last, moves, isOver } = round;
  const hadFocus = byId("table").contains(document.activeElement);
  const isPairs = game.inPairs;
  const actions = { deal: isOver || moves.length ? null : () => make(null), pick, drop };
  if (isPairs) showPairs(round, actions, hasStepped);
  else showRow(round, actions, litMoves(), picked, hasStepped);

  byId("progress").textContent = last.dealt ? aboutScore(game, round.score).words : "";
  byId("status").textContent = statusInWords();
  byId("moves").replaceChildren(...(timer ? [] : moves.map(drawMove)));
  byId("deal").textContent = isPairs ? "Turn" : "Deal";
  byId("deal").disabled = !actions.deal;
  byId("deal-on").textContent = isPairs ? "Turn them all" : "To next choice";
  byId("deal-on").disabled = moves.length > 1;
  byId("undo").disabled = !round.hasBegun;
  byId("hint").disabled = moves.length < 2;
  for (const id of ["undo", "hint", "same"]) byId(id).hidden = isPairs;
  byId("controls").hidden = isOver;
  byId("result").hidden = !isOver;
  showRungs();

  // The focus goes to what can be done next, unless it is on something that still can. At the end it goes to the
  // score, so that one Enter too many does not sweep that away.
  const focused = document.activeElement;
  if (isOver) byId("score").focus();
  else if (hadFocus && (hinted || focused === document.body || focused.disabled)) focusOnNext();
}

function focusOnNext() {
  const next = [".hinted", ".aiming :is(.target, .movable):not(.picked)", "#moves button", "#deal:enabled", "#deal-on"];
  next.map((one) => byId("table").querySelector(one)).find(Boolean).focus({ preventScroll: true });
}

const showRungs = () => showLadder(round.game, round.isOver || round.game.inPairs ? round.score : null);

function statusInWords() {
  const { last, moves, game } = round;
  if (timer) return "Dealing on…";
  if (hinted) return `The usual move is ${moveInWords(hinted, cardName)}.`;
  if (picked !== null) {
    const [name, isSource] = [cardName(last.row[picked].at(-1)), litMoves()[0].source === picked];
    return isSource ? `Where should the ${name} go?` : `Which pile should go ${game.preposition} the ${name}?`;
  }
  if (moves.length) return moves.length > 1 ? `Your choice: there are ${moves.length} moves.` : "There is one move.";
  if (!last.dealt) return game.inPairs ? "Turn over the first two cards." : "Deal the first card.";
  const tops = last.row.map((pile) => cardName(pile.at(-1)));
  if (game.inPairs) return hasPair() ? `A pair! The ${tops[0]} twice.` : `A miss: ${tops.join(" and ")}.`;
  return last.move ? "No more moves. Deal again." : `No move for the ${tops.at(-1)}.`;
}

const moveInWords = ({ source, target }, name) =>
  [source, target].map((place) => name(round.last.row[place].at(-1))).join(` ${round.game.preposition} `);

function drawMove(move, number) {
  const [source, target] = [move.source, move.target].map((place) => {
    const card = round.last.row[place].at(-1);
    return element("b", isRed(card) ? { class: "red" } : {}, cardSign(card));
  });
  const key = number < 9 ? [element("kbd", {}, String(number + 1))] : [];
  const label = `${moveInWords(move, cardName)}, ${move.source - move.target} back`;
  const button = element("button", { "aria-label": label }, source, ` ${round.game.preposition} `, target, ...key);
  button.classList.toggle("hinted", hinted?.source === move.source && hinted.target === move.target);
  button.onclick = () => make(move);
  return button;
}

function askForDeal() {
  const { numbered, game: { luckiest } } = round;
  byId("gives-up").hidden = !isInProgress();
  byId("seed").value = String(numbered?.seed ?? DATA.seed);
  byId("index").value = String(numbered?.index ?? luckiest?.index ?? 0);
  const ending = luckiest && aboutScore(round.game, luckiest.score)?.words;
  byId("luckiest").textContent = ending ? `Game ${luckiest.index} of seed ${DATA.seed} can end with ${ending}.` : "";
  byId("refusal").textContent = "";
  byId("chooser").showModal();
}

function playChosenDeal(event) {
  event.preventDefault();
  const read = (id, most) => {
    const digits = byId(id).value.replace(/[\s,_]/g, "");
    if (/^\d+$/.test(digits) && BigInt(digits) <= most) return BigInt(digits);
    const name = byId(id).labels[0].textContent.trim();
    byId("refusal").textContent = `${name}: give a whole number from 0 to ${most.toLocaleString("en")}.`;
    return null;
  };
  const [seed, index] = [read("seed", 2n ** 64n - 1n), read("index", 2n ** 63n)];
  if (seed === null || index === null) return;
  byId("chooser").close();
  begin(round.game, { seed, index });
}

function pressKey(event) {
  const isElsewhere = event.target.closest("dialog") || event.ctrlKey || event.metaKey || event.altKey;
  if (isElsewhere) return;
  if (event.key === "Escape" && picked !== null) pick(picked);
  const id = { d: "deal", n: "deal-on", u: "undo", h: "hint", p: "again" }[event.key.toLowerCase()];
  const button = id ? byId(id) : byId("moves").children[event.key - 1];
  if (button || id) event.preventDefault(); // The menu would take a letter for the beginning of a game's name.
  if (button?.offsetParent) button.click();
}

addEventListener("DOMContentLoaded", () => {
  const clicks = {
    deal: () => make(null),
    "deal-on": () => dealOn(),
    undo: () => act(() => round.undo(), false),
    hint: () => act(() => (hinted = round.hint()), false),
    again: () => begin(round.game),
    shuffle: () => (isInProgress() ? byId("leaving").showModal() : begin(round.game)),
    "give-up": () => (byId("leaving").close(), begin(round.game)),
    "play-on": () => byId("leaving").close(),
    same: () => begin(round.game, round.numbered, round.cards),
    teach: () => teach(round.game),
    choose: askForDeal,
    "lesson-close": () => byId("lesson").close(),
    "chooser-close": () => byId("chooser").close(),
    "all-rungs": showRungs,
  };
  for (const [id, click] of Object.entries(clicks)) byId(id).addEventListener("click", click);
  byId("chooser").addEventListener("submit", playChosenDeal);
  addEventListener("keydown", pressKey);
  byId("game").append(...DATA.games.map((game) => element("option", {}, game.name)));
  byId("game").addEventListener("change", () => turnTo(DATA.games[byId("game").selectedIndex]));
  turnTo(DATA.games.find(({ key }) => key === recall(ofThisPage("playing"))) ?? DATA.games[0]);
});

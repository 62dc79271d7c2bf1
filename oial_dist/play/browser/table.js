// The cards on the table: a row of piles, or two decks that are turned over in pairs.

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function glide(node, from) {
  if (isStill() || !from) return;
  const to = node.getBoundingClientRect();
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
  node.animate({ transform: [start, "none"], zIndex: [2, 2] }, { duration: 220, easing: "ease-out" });
}

function drawStock(left, deal) {
  const stock = element("button", { class: "pile stock", "aria-label": `Deck of ${left}`, tabindex: -1 });
  stock.append(element("span", { class: "back" }), element("span", { class: "size" }, String(left)));
  stock.disabled = !deal;
  stock.onclick = deal;
  stock.style.visibility = left ? "" : "hidden";
  return stock;
}

// A pile follows the pointer, and `drop` gets all that lies under it at the end. A click is left to the pile.
function letDrag(pile, drop) {
  pile.onpointerdown = (down) => {
    if (down.button) return;
    const isFar = ({ x, y }) => Math.hypot(x - down.x, y - down.y) > pile.offsetWidth / 3;
    pile.setPointerCapture(down.pointerId);
    pile.onpointermove = ({ x, y }) => (pile.style.cssText = `z-index: 5; translate: ${x - down.x}px ${y - down.y}px`);
    pile.onpointerup = pile.onpointercancel = (up) => {
      pile.onpointermove = pile.onpointerup = null;
      if (up.type === "pointerup" && isFar(up)) drop(document.elementsFromPoint(up.x, up.y));
      pile.style.cssText = "";
    };
  };
}

// `actions` has `deal`, unless no card may be dealt, `pick`, which takes a pile's place in the row, and `drop`, which
// takes a move or none. The moves that are `lit` are marked, and `picked` is a place or null.
function showRow(round, actions, lit, picked, hasStepped) {
  const { last, moves } = round;
  const before = Array.from(byId("cards").querySelectorAll(".pile"), (pile) => pile.getBoundingClientRect());
  const piles = last.row.map((pile, place) => {
    const own = lit.filter((move) => move.source === place);
    const isTarget = lit.some((move) => move.target === place);
    const isLive = isTarget || moves.some((move) => move.source === place);
    const drawn = drawPile(pile, isLive ? "button" : "div");
    drawn.classList.toggle("movable", own.length > 0);
    drawn.classList.toggle("picked", picked === place);
    drawn.classList.toggle("target", isTarget);
    if (own.length) {
      drawn.append(element("span", { class: "reach" }, `← ${own.map((move) => place - move.target).join(" · ")}`));
    }
    if (isLive) drawn.onclick = () => drawn.isConnected && actions.pick(place); // A drag has drawn the row anew.
    const leadsTo = (under) => moves.find((move) => move.source === place && under.includes(piles[move.target]));
    if (own.length) letDrag(drawn, (under) => actions.drop(leadsTo(under)));
    return drawn;
  });
  const left = round.cards.length - last.dealt;
  const row = element("div", { class: picked === null ? "row" : "row aiming" }, ...piles);
  if (left) row.append(drawStock(left, actions.deal));
  byId("cards").replaceChildren(row);
  if (!hasStepped) return;

  // Each card comes from where it lay. The deck lay where the card just dealt is.
  const { source, target } = last.move ?? { source: Infinity };
  piles.forEach((pile, place) => {
    if (place === target) glide(pile.firstChild, before[source]);
    else if (place >= source) glide(pile, before[place + 1]);
  });
  if (!last.move) turnOver(piles.at(-1));
  else if (left) glide(row.lastChild, before.at(-1));
  (last.move ? piles[target] : row.lastChild).scrollIntoView({ block: "nearest" });
}

function turnOver(pile) {
  if (!isStill()) pile.animate({ transform: ["scaleX(0.1)", "none"] }, { duration: 160, easing: "ease-out" });
}

function showPairs(round, actions, hasStepped) {
  const { last, cards } = round;
  const size = cards.length / 2;
  const isPair = (at) => cards[at] === cards[size + at];
  const turned = [0, 1].map((at) => (last.dealt ? drawPile(last.row[at]) : element("div", { class: "pile empty" })));
  const [first, second] = [0, 1].map(() => drawStock(size - last.dealt, actions.deal));
  const found = cards.slice(0, last.dealt).filter((_, at) => isPair(at));
  const kind = last.dealt && isPair(last.dealt - 1) ? "row decks paired" : "row decks";
  byId("cards").replaceChildren(element("div", { class: kind }, first, ...turned, second));
  if (found.length) {
    const pairs = drawRow(found.map((card) => [card, card]));
    byId("cards").append(element("div", { class: "found" }, element("p", {}, "Your pairs"), pairs));
  }
  if (hasStepped) turned.forEach(turnOver);
}

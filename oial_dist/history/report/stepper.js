// A best game, step by step. A step has its row, as [top card, cards in the pile], and the places that it lights.

function startStepper(games) {
  const slider = byId("step");
  const chosen = () => games[byId("game").selectedIndex];

  function show(at) {
    const { steps } = chosen();
    slider.value = at;
    const { words, row, lit } = steps[slider.valueAsNumber];
    const piles = row.map(([top, size], place) => {
      const pile = drawPile(Array(size).fill(top));
      pile.classList.toggle("lit", lit.includes(place));
      return pile;
    });
    const told = words.replace(/\b(JK|[2-9TJQKA][CDHS])\b/g, cardName);
    byId("piles").replaceChildren(...piles);
    byId("move").textContent = slider.ariaValueText = told;
    byId("step-number").textContent = `Step ${slider.valueAsNumber + 1} of ${steps.length}`;
    // A button that is `disabled` would drop the keyboard's focus.
    for (const button of byId("steppers").querySelectorAll("button")) {
      button.ariaDisabled = slider.value === (button.value < 0 ? slider.min : slider.max);
    }
  }

  function open() {
    const { about, command, cards, steps } = chosen();
    byId("about-game").textContent = about;
    byId("deal").replaceChildren(drawRow(cards.map((card) => [card])));
    byId("replay").textContent = command;
    byId("steppers").hidden = steps.length < 2;
    slider.max = steps.length - 1;
    show(0);
  }

  byId("game").append(...games.map(({ name }) => new Option(name)));
  byId("game").parentNode.hidden = games.length < 2;
  byId("game").oninput = open;
  slider.oninput = () => show(slider.value);
  for (const button of byId("steppers").querySelectorAll("button")) {
    button.onclick = () => show(slider.valueAsNumber + Number(button.value));
  }
  open();
}

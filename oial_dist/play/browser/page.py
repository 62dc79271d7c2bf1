"""The game as one web page. Python words the rules and the odds, and the scripts here deal and play."""

import json
from dataclasses import asdict
from importlib.resources import files

from msgspec import Struct

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.config import Settings
from oial_dist.games import Variant
from oial_dist.games.browser import Lesson
from oial_dist.play import rarity
from oial_dist.present import pages, text
from oial_dist.readers.text import name_of
from oial_dist.store.output import save_output

MOST_GAMES = 10**7

_OTHERS_GAMES = 100_000  # In the sample of a game that is only on the menu.
_PARTS = ("game.html", "game.css", "deal.js", "seal.js", "round.js", "memory.js", "table.js", "panels.js", "main.js")


class _Score(Struct, frozen=True, rename="camel"):
    score: int
    words: str
    wins: bool
    rarity: str
    odds: str | None  # Of a rung of the ladder.
    is_main: bool


def save_page(settings: Settings, index: int | None, path: str) -> list[str]:
    """Write a page that opens on these rules, and on game `index` if one is given. Returns the names on its menu."""
    target, name = pages.page_path(path), f"--output {name_of(path)}"
    if reason := settings.variant.why_not_in_browser:
        raise InputError(f"{settings.label} cannot be played on a web page: {reason}.")
    games = settings.games if settings.was_given("games") else None
    if games and games > MOST_GAMES:
        raise InputError(f"games={games}: a page's odds come from at most {MOST_GAMES:,} games.")
    others = _other_presets(settings.variant)
    menu = [(settings.label, rarity.chances(settings.variant, settings.seed, games))]
    for label, variant in others.items():
        menu.append((label, rarity.chances(variant, settings.seed, min(games or _OTHERS_GAMES, _OTHERS_GAMES))))
    save_output(target, page(menu, settings.seed, index), name)
    return [label for label, _ in menu]


def page(menu: list[tuple[str, rarity.Chances]], seed: int, index: int | None) -> bytes:
    games = [_described(label, chances) for label, chances in menu]
    # Seeds and indices are text, since they outgrow JavaScript's numbers.
    data = {"games": games, "seed": str(seed), "index": None if index is None else str(index)}
    rules = [chances.variant.browser_rules for _, chances in menu]
    scripts = {one.name: one.script for one in rules}
    return pages.assemble(rules[0].title, data, [*(files(__package__) / part for part in _PARTS), *scripts.values()])


def _other_presets(first: Variant) -> dict[str, Variant]:
    """Those that are another game to a person. A player that searches would take too long to sample."""
    found = {_key(first): ("", first)}
    for name, variant in config.presets().items():
        if not (variant.why_not_in_browser or variant.searches):
            found.setdefault(_key(variant), (name, variant))
    # Each game's plainest rules come before the variations.
    return dict(sorted(list(found.values())[1:], key=lambda named: not _is_plain(named[1])))


def _is_plain(variant: Variant) -> bool:
    return variant == type(variant)()


def _key(variant: Variant) -> str:
    """Personal bests are kept under this in people's browsers, so it must not change."""
    rules = variant.browser_rules
    return json.dumps([rules.name, asdict(variant.deck), rules.fields], sort_keys=True)


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _lesson(lesson: Lesson) -> dict[str, object]:
    row = [list(map(str, pile)) for pile in lesson.row]
    return lesson._asdict() | {"row": row, "move": lesson.move and lesson.move._asdict()}


def _described(label: str, chances: rarity.Chances) -> dict[str, object]:
    variant, rules = chances.variant, chances.variant.browser_rules
    rungs, wins = {rung.score: rung for rung in chances.ladder()}, variant.winning_scores(variant.win)
    scores = []
    for score in variant.scale:
        words, rung = text.score_in_words(variant, score), rungs.get(score)
        sentence = f"{_capitalised(chances.in_words(score))}."
        scores.append(_Score(score, words, score in wins, sentence, rung and rung.odds, bool(rung and rung.is_main)))
    basis = chances.basis(fixed_player="a computer with fixed habits")  # Readers have no manual.
    return {
        "title": rules.title,
        "name": rules.title if _is_plain(variant) else f"{_capitalised(label).replace('_', ' ')} ({rules.title})",
        "key": _key(variant),
        "rules": rules.name,
        "fields": rules.fields,
        "habits": rules.habits,
        "deck": asdict(variant.deck),
        "decks": variant.decks,
        "inPairs": variant.tableau.in_pairs,
        "preposition": variant.tableau.preposition,
        "inWords": variant.in_words,
        "lessons": list(map(_lesson, rules.lessons)),
        "scores": scores,
        "basis": f"The chance of each score or a better one ({basis}).",
        "luckiest": chances.luckiest,
    }

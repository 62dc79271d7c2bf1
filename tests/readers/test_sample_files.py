"""Files as people and their programs saved them, byte for byte. Each stands for its whole kind."""

from pathlib import Path

import pytest

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.cards import Card
from oial_dist.games.accordion import Accordion
from oial_dist.readers.cells import Scoring
from oial_dist.readers.decks import read_deals
from oial_dist.readers.tables import read_table
from oial_dist.readers.text import blocks
from oial_dist.stats.fit import Bin

FILES = Path(__file__).parent / "files"


def exactly(games_by_score):
    return [Bin(score, score, games) for score, games in games_by_score.items()]


SMALL = exactly({1: 3, 2: 25, 3: 140, 4: 180})
WITH_WINS = [*exactly({1: 599, 2: 6563, 3: 35_090, 4: 46_338}), Bin(5, None, 911_410)]
CLASSIC = exactly({1: 538, 2: 6380, 3: 34_865})
# The games in each file, and its first rows.
TABLES = {
    "classic.csv": (10**6, CLASSIC),
    "classic_spreadsheet.csv": (10**6, CLASSIC),
    "classic_open_bin.tsv": (10**6, CLASSIC),
    "far_first_printed.txt": (200_000, exactly({1: 72, 2: 1255})),
    "twelve_games.csv": (12, exactly({3: 1, 5: 3, 8: 2, 13: 1, 16: 2, 17: 1, 23: 1, 31: 1})),
    "wins_row.txt": (10**6, WITH_WINS),
    "win_row.csv": (10**6, WITH_WINS),
    "win_row_note.md": (10**6, WITH_WINS),
    "pandas_frame.txt": (348, SMALL),
    "pandas_value_counts.txt": (348, SMALL),
    "r_table.txt": (348, SMALL),
    "r_write_csv.csv": (348, SMALL),
    "julia_dict.txt": (348, SMALL),
    "python_numpy_counter.txt": (348, SMALL),
    "padded_percent.txt": (20_000, exactly({3: 3000, 4: 15_600, 5: 1400})),
    "game_a_row.csv": (30, exactly({3: 4, 4: 1, 5: 4})),
    "score_output.txt": (5, exactly({3: 1, 5: 1, 9: 1, 16: 1, 31: 1})),
    "cards_header.csv": (1500, exactly({0: 8, 2: 61})),
    "cards_header_swapped.csv": (135, exactly({0: 10, 2: 30, 4: 50, 6: 45})),
    "run_header.csv": (40, exactly({2: 1, 3: 2})),
    "score_list.txt": (400, exactly({2: 3, 3: 18})),
    "sentences.txt": (200, exactly({2: 1, 3: 7})),
}
SHARES = {
    "study_percent.txt": [*exactly({2: 1800, 3: 132_800, 4: 465_000, 5: 317_300}), Bin(6, None, 83_100)],
    "bars.txt": [*exactly({1: 600, 2: 6600, 3: 35_100, 4: 46_300}), Bin(5, None, 911_400)],
}


def table(name, games=None):
    rules = config.load(["rules=one_handed"]).variant if name.startswith("cards_") else Accordion()
    return read_table(blocks(FILES / "tables" / name), name, games, Scoring.of(rules))


def piles(path, partial=False):
    deals = read_deals(blocks(FILES / path), "f", Accordion(), partial)
    return [Accordion().play(tuple(map(Card.from_code, deal)), 0, 0).piles for deal in deals]


@pytest.mark.parametrize("name", TABLES)
def test_a_table_gives_its_games(name):
    (games, first_rows), found = TABLES[name], table(name)
    assert found.games == sum(row.games for row in found.rows) == games
    assert list(found.rows[: len(first_rows)]) == first_rows


@pytest.mark.parametrize("name", SHARES)
def test_a_table_of_shares_needs_its_games(name):
    assert list(table(name, 10**6).rows) == SHARES[name]
    with pytest.raises(InputError, match="--games"):
        table(name)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bad_negative.csv", "line 3: -40 is negative"),
        ("cut_short.txt", "line 5: rows are left out"),
        ("won_lines.txt", "line 3: “You won!”"),
        ("replayed_rows.csv", "line 302: rows repeat"),
        ("cumulative.csv", "the column “cumulative games”"),
        ("shares_disagree.csv", "line 9: 0.054000 disagrees with the count of score 9: 41 "),
    ],
)
def test_a_bad_table_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        table(name)


@pytest.mark.parametrize("name", sorted(path.name for path in FILES.glob("decks/*") if "bad_" not in path.name))
def test_every_file_of_decks_gives_the_same_piles(name):
    assert piles(f"decks/{name}") == [(52,), (30, 7, 10, 1, 2, 1, 1)]


@pytest.mark.parametrize(
    ("name", "partial", "score"), [("deal_with_moves.json", False, 9), ("suit_rank_pairs.txt", True, 3)]
)
def test_moves_and_numbering_are_not_cards(name, partial, score):
    assert [len(game) for game in piles(f"more_decks/{name}", partial)] == [score]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("decks/bad_duplicate.txt", "line 2: QH appears twice and QD is missing"),
        ("decks/bad_short.txt", "51 cards instead of 52: 3S is missing"),
        ("decks/bad_numbers.txt", "bare numbers do not say which card is which"),
        ("more_decks/bottom_first.txt", "line 1: .* the bottom card comes first"),
        ("more_decks/deck_a_column.csv", "decks go in rows"),
    ],
)
def test_a_bad_deck_is_refused(path, message):
    with pytest.raises(InputError, match=message):
        piles(path)

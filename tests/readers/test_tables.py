import json
import re
from contextlib import suppress
from itertools import chain, count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oial_dist.base.errors import InputError
from oial_dist.games.accordion import Accordion
from oial_dist.readers.cells import Scoring
from oial_dist.readers.tables import ScoreTable, read_table
from oial_dist.stats.fit import Bin

COUNTS = {1: 50, 2: 1_200, 4: 1_000_000, 5: 248_750}
TABLE = ScoreTable(tuple(Bin(score, score, games) for score, games in COUNTS.items()), 1_250_000)


def read(text, games=None, columns=None):
    return read_table([text], "f", games, Scoring.of(Accordion()), *([columns.split(",")] if columns else []))


def rows(template, separator=","):
    return "".join(
        template.format(
            score=score,
            n=n,
            grouped=f"{n:,}".replace(",", separator),
            share=f"{n / 12_500:.3f}".replace(".", "," if separator == "." else "."),
            place=place,
        )
        + "\n"
        for place, (score, n) in enumerate(COUNTS.items())
    )


FORMS = {
    "csv": "score,games\n" + rows("{score},{n}"),
    "no header": rows("{score},{n}"),
    "foreign header": "Stapel;Spiele\n" + rows("{score};{n}") + "Insgesamt;1250000",
    "tsv with thousands": rows("{score}\t{grouped}"),
    "quoted thousands": "Piles,Number of games\n" + rows('{score},"{grouped}"') + 'Total,"1,250,000"',
    "spreadsheet": "Run 7;;\n;;\nPiles;Games;Share\n"
    + rows("{score};{grouped};{share} %", ".")
    + "Total;1.250.000;100 %",
    "french": "sep=;\n" + rows("{score};{grouped}", "\u202f"),
    "swiss": rows("{score};{grouped}", "'"),
    "offset in a sheet": ",,\n,score,games\n" + rows(",{score},{n}") + ",Mean,4.8",
    "other order": "share,count,final_score\n" + rows("{share},{n},{score}"),
    "data frame": ",rules,score,games\n" + rows("{place},classic,{score}.0,{n}.0"),
    "cumulative column": "score,cumulative games,games\n1,50,50\n2,1250,1200\n4,1001250,1000000\n5,1250000,248750",
    "markdown": "## Results\n\n| score | games |\n| --- | ---: |\n"
    + rows("| {score} | {grouped} |")
    + "| **Total** | 1250000 |",
    "on its side": "score,1,2,4,5,total\ngames,50,1200,1000000,248750,1250000",
    "aligned": "piles      games    share\n" + rows("{score:5} {grouped:>10} {share:>7}%  ███"),
    "title like a header": "Games by score\n" + rows("{score} {n}"),
    "coloured": rows("\x1b[32m{score}\x1b[0m: {n}"),
    "spaces": rows("{score} {n}"),
    "uniq -c": rows("{n:8} {score}"),
    "numpy": "# score games\n" + rows("{score:.18e} {n:.18e}"),
    "bullets": rows("- **{score} stacks**: {grouped} games"),
    "labelled": rows("Score {score} => {n}"),
    "a program's whole log": "Running 1250000 iterations...\n\n"
    "Progress: 12500/1250000 (1.0%) | Wins: 1 | Win rate: 0.008000%\n\n"
    "Total iterations: 1250000\nWins (score ≤ 1): 50\n"
    "Win rate: 0.004% (1 in 25000)\n\nScore distribution:\n"
    + rows("  {score} stacks: {n} times ({share}%)")
    + "\nStatistics:\n  Mean score: 4.798\n  Min score: 1\n",
    "json": json.dumps(COUNTS, indent=1),
    "json of a run": json.dumps({"games": 1_250_000, "best": [{"index": 3, "score": 1}], "histogram": COUNTS}),
    "json rows": json.dumps([{"score": score, "games": n} for score, n in COUNTS.items()]),
    "json lines": rows('{{"games": {n}, "score": {score}}}'),
    "json pairs": json.dumps(list(COUNTS.items())),
    "json columns": json.dumps({"score": list(COUNTS), "count": list(COUNTS.values())}),
    "python": f"Counter({COUNTS})",
    "wins far above": "Wins: 50\nWin rate: 0.004%\n\n" + rows("{score} piles: {n}").partition("\n")[2],
    "bars of hashes": rows("{score} | ### {n}"),
    "framed": "┌───────┬───────┐\n│ piles ┆ count │\n" + rows("│ {score} ┆ {n} │"),
    "sorted frame": "    piles    count\n" + rows("1{place} {score:6} {n:8}"),
    "r frame": "  Var1    Freq\n" + rows("{place} {score:4} {n:7}"),
    "tibble": "# A tibble: 4 × 2\n  piles       n\n  <int>   <int>\n" + rows("{place} {score:5} {n:7}"),
    "win remarked": rows("{score},{n}").replace("1,", "1 - win,", 1),
    "r columns": '"","Freq","x"\n' + rows('"{place}",{n},"{score}"'),
    "r wrapped": "piles\n 1    2       4\n50 1200 1000000\n     5\n248750",
    "shares beside": rows("{score} {n} {share}%"),
    "labels beside": "rules,seed,score,games\n" + rows("classic,7,{score},{n}"),
    "a remark and the total": "Last batch\nPlayed 1,250,000 times\n\n" + rows("{score},{n}"),
    "date and seed": "deck.ranks=4 on 2026-03-01 10:30, seed 7\n" + rows("{score},{n}"),
    "wins twice": "Wins 0.004%\nWins: 50\n" + rows("{score}: {n}"),
    "latex": "Score & Games \\\\\n\\hline\n" + rows("{score} & {n} \\\\"),
    "php": "Array\n(\n" + rows("    [{score}] => {n}") + ")",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(form):
    assert read(FORMS[form]) == TABLE


@pytest.mark.parametrize(
    ("frame", "pair", "between"),
    [
        ("map[{}]", "{}:{}", " "),
        ("counts = {{{}}}", "{}={}", ", "),
        ("Map(4) {{ {} }}", "'{}' => {}", ", "),
        ("HashMap({})", "{} -> {}", ", "),
        ("Dict{{Int64, Int64}}({})", "{} => {}", ", "),
        ("fromList [{}]", "({},{})", ","),
        ("{{{}}}", "{} {}", ", "),
        ("{{{}}}", "[{}]={}", ","),
        ("defaultdict(<class 'int'>, {{{}}})", "np.int64({}): np.int64({})", ", "),
    ],
)
def test_a_map_is_read_from_any_language(frame, pair, between):
    assert read(frame.format(between.join(pair.format(*item) for item in COUNTS.items()))) == TABLE


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Solved: 599\n\n2: 6563\n3: 35090", 1),
        ("2: 6563\n3: 35090\n\nWins in this run: 599", 4),
        ("score,games\n2,6563\n3,35090\n\nlost,4", 5),
        ("Batch 5\nDict(2 => 6563, 3 => 35090)", 1),
        ("Solved 599, others {2: 6563, 3: 35090}", 1),
        ('{"solved": 7,\n"histogram": {"2": 6563, "3": 35090}}', 1),
        ("score,2,3\ngames,6563,35090\n\nRest 7", 4),
        ("Finished 50000 games in 3.1 s\n\n2: 6563\n3: 35090", 1),
        ("Results of 41653 games\n2: 6563\n3: 35090\nunfinished: 44", 4),
        ("2: 6563\n3: 35090\nTotal: 41653\nunfinished: 44", 4),
        ("2: 6563\n3: 35090\nunfinished: 41653", 3),
        ("2: 6563\n3: 35090\n41,653 games timed out", 3),
        ("Results of 41700 games\n2: 6563\n3: 35090\n4: NA", 4),
        ("Gave up: 41653\n2: 6563\n3: 35090", 1),
        ("41653 games, and 41653 in a loop\n2: 6563\n3: 35090", 1),
        ("41,653 games, and 44 unfinished\n2: 6563\n3: 35090", 1),
        ("Batch 12\nPlayed 41,653 times\n\n2: 6563\n3: 35090", 1),
        ("WIN! Iteration 5: Score 1\nTotal iterations: 41653\n1: 1\n2: 41652", 1),
    ],
)
def test_a_remark_with_a_number_is_refused_until_the_total_is_confirmed(text, line):
    with pytest.raises(InputError, match=f"line {line}: .* may stand for games.* --games 41653"):
        read(text)
    assert read(text, 41_653).games == 41_653


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("You won!\nGame 2, score 7\nGame 3, score 9", 1),
        ("Game 1, score 7\nPerfect!\nGame 3, score 9", 2),
        ("7 piles left\n9 piles left\nPerfect!", 3),
        ("7 piles left\n\n9 piles left\n\nYou won!", 5),
        ("You won!\n7 piles left\n9 piles left", 1),
        ("Game 0: 7 piles\nGame 1: 9 piles\nGame 2: cleared", 3),
        ("game,score\n1,7\n2,won\n3,9", 3),
        ("Iteration: 1, Score: 7\nWIN! Iteration 2: Score 1\nIteration: 3, Score: 9", 2),
    ],
)
def test_no_game_of_a_log_is_dropped_for_being_told_in_words(text, line):
    with pytest.raises(InputError, match=f"line {line}: "):
        read(text)


@pytest.mark.parametrize("wins", ["Wins 45.109%", "Wins: 45.109%", "Won (45.109%)", "Win rate 45.109 %"])
@pytest.mark.parametrize("rest", ["2 piles: 30.000%\n3 piles: 24.891%", "2,30.000%\n3,24.891%", "2 30.000%\n3 24.891%"])
def test_a_share_of_wins_is_their_row_however_it_is_set_off(wins, rest):
    assert read(f"{wins}\n{rest}", 10**5).rows == (Bin(1, 1, 45_109), Bin(2, 2, 30_000), Bin(3, 3, 24_891))


def test_a_share_of_wins_beside_counts_must_be_in_their_rows():
    losses = "Wins 45.109%\n2 piles: 30000\n3 piles: 24891"
    assert read(f"{losses}\n1 pile: 45109").games == 10**5
    with pytest.raises(InputError, match=r"line 1: 45\.109% disagrees with the count of score 1: 0 of"):
        read(losses)


@pytest.mark.parametrize("label", ["6+", "6 or more", ">=6", "≥ 6", ">5", "6+ stacks", "6 piles or more"])
def test_the_last_bin_may_be_open(label):
    assert read(f"1-5,3\n{label},4").rows == (Bin(1, 5, 3), Bin(6, None, 4))


@pytest.mark.parametrize(
    ("text", "rounding"),
    [
        ("2 stacks: 0.25%\n3 stacks: 39.50%\n4+ stacks: 60.25%", 1),
        ("score;percent\n2;0,25\n3;39,5\n4+;60,25\nTotal;100", 1),
        ("2,0.0025\n3,0.3950\n4+,0.6025", 1),
        ("| score | 2 | 3 | 4 or more |\n|-|-|-|-|\n| % | 0.250 | 39.500 | 60.250 |", 0.1),
    ],
)
def test_shares_need_their_games_and_carry_their_rounding(text, rounding):
    assert read(text, 20_000) == ScoreTable((Bin(2, 2, 50), Bin(3, 3, 7900), Bin(4, None, 12_050)), 20_000, rounding)
    with pytest.raises(InputError, match="--games"):
        read(text)


def test_significant_digits_round_as_coarsely_as_the_largest_share():
    assert read("2,0.183%\n3,53.3%\n4,46.5%", 1000).rounding == 0.5


def test_games_settle_whether_a_dot_is_decimal():
    text = "2;40.125\n3;59.875"
    assert read(text, 8000).rows[0].games == 3210
    assert read(text, 100_000).rows[0].games == 40_125
    with pytest.raises(InputError, match="may have decimals or thousands"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Iteration: 1, Score: 4\nIteration: 2, Score: 1\nIteration: 3, Score: 4",
        "score\n4\n1\n4",
        "Score;Game\n4;1\n1;2\n4;3",
        ",piles\n0,4\n1,1\n2,4",
        "   game  score\n0     1      4\n1     2      1\n2     3      4",
        "| seed | moves | piles |\n|-|-|-|\n| 77 | 48 | 4 |\n| 12 | 51 | 1 |\n| 90 | 48 | 4 |",
        "Game 1: 4 piles\nGame 2: 1 pile\nGame 3: 4 piles\nWins: 1",
        '[{"game": 1, "score": 4}, {"game": 2, "score": 1}, {"game": 3, "score": 4}]',
        '{"scores": [4, 1, 4]}',
        "seed,game,score\n7,0,4\n7,1,1\n8,0,4",
        "Game 1 score 4\nGame 2 score 1\nGame 3 score 4",
        "4 pairs\n1 pair\n4 pairs",
        "4 piles remaining: 49 1 1 1\n1 pile remaining: 52\n4 piles remaining: 1 1 1 49",
        "".join(json.dumps({"score": len(piles), "piles": piles}) + "\n" for piles in ([13] * 4, [52], [13] * 4)),
    ],
)
def test_a_log_of_single_games_is_counted(text):
    assert read(text) == ScoreTable((Bin(1, 1, 1), Bin(4, 4, 2)), 3)


@pytest.mark.parametrize("text", ["Game scores\n1 53\n2 6", "1 pile remaining: 52\n2 piles remaining: 7"])
def test_a_table_is_not_taken_for_a_log(text):
    assert read(text).games == 59


@pytest.mark.parametrize("row", ["{},{}", "{}\t{}", "{:5} {:3}", '"{}";"{}"', "{:.1f},{:.1f},", "{:e} {:e}"])
@pytest.mark.parametrize("first", [0, 1])
def test_a_long_log_needs_no_header(row, first):
    table = read("\n".join(row.format(first + game, 4 + game % 2) for game in range(1200)))
    assert table.rows == (Bin(4, 4, 600), Bin(5, 5, 600))


def test_a_header_holds_for_a_table_padded_with_zeros():
    assert read("score,games\n" + "\n".join(f"{score},{7 * (score == 4)}" for score in range(300))).games == 7


@pytest.mark.parametrize("games", [[*range(1, 7), *range(8, 401)], range(1000, 1399), range(399, 0, -1)])
def test_a_long_log_without_a_header_is_counted_however_its_games_are_numbered(games):
    assert read("".join(f"{game},4\n" for game in games)) == ScoreTable((Bin(4, 4, 399),), 399)


@pytest.mark.parametrize("games", [range(1, 201), [*range(1, 7), *range(8, 61)]])
def test_a_log_whose_numbers_cannot_be_scores_is_no_table(games):
    assert read("".join(f"{game},4\n" for game in games)).rows == (Bin(4, 4, len(games)),)


SHORT_LOG = "".join(f"{game},{4 + game % 2}\n" for game in range(1, 41))


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (SHORT_LOG, {"score,games": 180, "game,score": 40}),
        ("Nr;Rest\n" + SHORT_LOG.replace(",", ";"), {"score,games": 180, "game,score": 40}),
        (" 20 3\n  7 5\n 31 9", {"score,games": 17, "games,score": 58}),
        ("score,game\n7,1\n9,2\n4,3", {"score,games": 6, "score,game": 3}),
        ("{1: 19, 2: 5, 3: 13}", {"score,games": 37, "game,score": 3}),
    ],
)
def test_two_readings_are_refused_with_the_flag_for_each(text, readings):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert set(re.findall(r"--columns (\w+,\w+)", str(refusal.value))) == set(readings)
    assert {columns: read(text, columns=columns).games for columns in readings} == readings


@pytest.mark.parametrize(
    ("text", "columns", "games"),
    [
        ("5\n17\n40", "score", 3),
        ("[3, 25, 14, 18]", "score", 4),
        ("scores\n 2  3 \n40 500 ", "score,games", 503),
        ("0,1,538\n1,2,6380\n2,3,7000", "skip,score,games", 13_918),
        ("score,games,weight\n1,3,2\n2,5,1", "score,games,skip", 8),
        ("game,score,repeats\n1,3,2\n2,5,1", "game,score,skip", 2),
        ("game,score,weight\n1,3,10\n2,5,10", "game,score,skip", 2),
        ("score,games,weight\n1,3,10\n2,5,10", "score,games,skip", 8),
        ("game,rules,score\n1,reach 3,4\n2,reach 3,1\n3,reach 2,7", "game,skip,score", 3),
        ("rules,score,games\nreach 3,4,10\nreach 2,7,5", "skip,score,games", 15),
        ("game,top,score\n1,AS 2H,4\n2,KD 3C,1\n3,9S 4D,7", "game,skip,score", 3),
        ("1: 5\n2: 65\n3: 415", "score,games", 485),
        ("## Cumulative\n1 pile: 5\n2 piles: 65\n3 piles: 415\n4 piles: 1000", "score,games", 1485),
        ("{1: 5, 2: 65, 3: 415, 4: 815, 5: 1000}", "score,games", 2300),
        ("seed,score\n7,3\n7,5\n7,5", "skip,score", 3),
        ("".join(f"{score},{100 * score}\n" for score in range(1, 10)), "score,games", 4500),
        ("score,total\n" + "".join(f"{score},{100 * score}\n" for score in range(1, 10)), "score,games", 4500),
    ],
)
def test_a_column_that_may_be_anything_is_refused_until_it_is_named(text, columns, games):
    with pytest.raises(InputError, match="--columns"):
        read(text)
    assert read(text, columns=columns).games == games


def test_a_log_may_be_longer_than_a_table():
    assert read("7\n" * 20_000).games == 20_000
    assert read("".join(f"{game},7\n" for game in range(12_000))).games == 12_000
    with pytest.raises(InputError, match="The limit is 10,000 lines"):
        read_table(chain(["score,games\n"], (f"{number % 256},7\n" for number in count())), "f")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("score,games\n1,3\n2,-40\n3,5", "line 3: -40 is negative"),
        ("score,games\n1,3\n2,4.5\n3,5", "line 3: 4.5 is not a whole number"),
        ("score,games\n1,3\n2,many\n3,5", "line 3: “2,many” is not like the other rows"),
        ("score,games\n1,3\n2,5\n3,", "line 4: “3,” is no row"),
        ("score,games\nn/a,3\n2,5", "line 2: “n/a,3” is no row"),
        ("score,games\n#REF!,3\n2,5", "line 2: “#REF!,3” is no row"),
        ("score,games\n1,3\n2,5\nthe rest,40", "line 4: “the rest,40” is no row"),
        ("score,games\n1,3\n2,5\n1,4", "line 4: score 1 is also counted on line 2"),
        ("2+,300\n4,5", "line 2: score 4 is also counted on line 1"),
        ("score,games\n1,3\n2,5\nTotal,9", "line 4: 9 disagrees with the count of all games: 8"),
        ("score,games\n1,538\n2,6,380", "it is unclear"),
        ("score,games\n1,many\n2,few", "line 2: “1,many” is not like"),
        ("score,games,share\n1,3,37.5%\n2,5,n/a", "line 3: “2,5,n/a” is not like"),
        ("score,games,count\n1,3,3\n2,5,6", "line 3: 6 disagrees with the count of score 2"),
        ("1: 300 (10%)\n2: 600 (20%)", "line 2: 20% disagrees with the count of score 2"),
        ("Wins: 4\n1: 3\n2: 500", "line 1: 4 disagrees with the count of score 1: 3 of"),
        ("Solved 0.04%\n2: 40.0%\n3: 60.0%", "--games"),
        ('{"games": 9, "target": 1, "histogram": {"1": 3, "2": 5}}', "9 disagrees with the count of all games"),
        ("score;games\n1;1.000\n2;3.000", "line 2: 1.000 may have decimals or thousands"),
        ("1,10.5%\n2,20.5%", "add up to 31.0, not to 100%"),
        ("score,games\n1,0\n2,0", "holds 0 games"),
        ("1,1e30", "more than 10\\^15"),
        ('{"1": 5,\n"2" 7}', "line 2: this is not valid JSON"),
        ("[" * 25_000 + "]" * 25_000, "nested too deep"),
        ("score,games\n", "no table"),
        ("[[1, 3], [2, 25], [3, 14", "not valid JSON"),
        ("[[1, 3], [2, 250], [3]]", "“3” is no row"),
        ("score,1,2,3\ngames,3,25,many", "line 2: “3.*many” is no row"),
        ("score,games\nwin,n/a\n2,5", "line 2: “win,n/a” is no row"),
        ("1,3\n2,5\n...", "line 3: rows are left out"),
        ("1 3\n2 5\n# ℹ 31 more rows", "line 3: rows are left out"),
        ("  4 => 180\n  ⋮ => ⋮\n  1 => 3", "line 2: rows are left out"),
        ("Dict(1 => 3, 2 => 25…)", "line 1: rows are left out"),
        ("game,score\n1,4\n2,5\n3,5\n4,", "line 5: “4,” is no row"),
        ("Game 1, score 4\nGame 2, score 5\nGame 1, score 4", "line 3: rows repeat"),
        (",piles,size\n0,1,3\n1,2,25", "unclear what the column “size” holds"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_games_must_agree_with_the_counts():
    with pytest.raises(InputError, match="--games 9: f holds 8 games"):
        read("score,games\n1,3\n2,5", 9)


@given(
    st.sampled_from(list(FORMS.values())),
    st.integers(0, 90),
    st.integers(0, 30),
    st.text('{]",;.%|\n-+e0 :', max_size=4),
)
def test_a_damaged_file_gives_a_sound_table_or_a_message(text, place, cut, inserted):
    with suppress(InputError):
        table = read(text[:place] + inserted + text[place + cut :])
        assert sum(row.games for row in table.rows) == pytest.approx(table.games, abs=5 * table.rounding)


@pytest.mark.parametrize(
    ("text", "line", "columns"),
    [
        ("game,rules,score\n1,near,4\n2,near,1\n3,far,7", 4, "game,skip,score"),
        ("rules,score,games\nnear,1,1\nnear,4,1\nfar,7,1", 4, "skip,score,games"),
        ("rules,score,games\nnear,1,1\nfar,4,1\nfar,7,1", 3, "skip,score,games"),
        ("1 pile: 1 (near)\n4 piles: 1 (far)\n7 piles: 1 (random)", 2, "score,games,skip"),
        ("game,score,won\n1,4,0\n2,1,1\n3,7,1", 4, "game,score,skip"),
        ("Game 1: 4 piles\nGame 2: 1 pile\nGame 3: 7 piles (timeout)", 3, "game,score,skip"),
        ("score,games,note\n1,1,\n4,1,\n7,1,or more", 4, "score,games,skip"),
        ('[{"rules":"a","score":4},{"rules":"a","score":1},{"rules":"b","score":7}]', 1, "skip,score"),
    ],
)
def test_games_of_two_kinds_are_pooled_only_on_request(text, line, columns):
    with pytest.raises(InputError, match=f"line {line}: .* labelled unlike .* skip in --columns"):
        read(text)
    assert read(text, columns=columns).rows == (Bin(1, 1, 1), Bin(4, 4, 1), Bin(7, 7, 1))


def test_a_setting_may_not_change_far_down_a_log():
    log = "game,ranks,score\n" + "".join(f"{game},{13 if game < 1500 else 8},4\n" for game in range(2000))
    with pytest.raises(InputError, match="unclear what the column “ranks” holds"):
        read(log)
    with pytest.raises(InputError, match=r"line 1502: .* labelled unlike"):
        read(log, columns="game,label,score")


@pytest.mark.parametrize(
    "text",
    [
        "game,score,won\n1,4,0\n2,1,1\n3,7,0",
        "game,score,won\n1,4,False\n2,1,True\n3,7,False",
        "Game 1: lost with 4 piles\nGame 2: won with 1 pile\nGame 3: lost with 7 piles",
        "game,score,elapsed_ms\n1,4,0.25\n2,1,0.5\n3,7,0.75",
        "1 1 ++\n4 1 +\n7 1 +++",
    ],
)
def test_what_tells_no_kinds_of_game_apart_is_passed_over(text):
    assert read(text).rows == (Bin(1, 1, 1), Bin(4, 4, 1), Bin(7, 7, 1))


@pytest.mark.parametrize(
    "header",
    ["score,cdf", "score,games with at most that", "score,games (thousands)", "score,games per million", "moves,games"],
)
def test_a_column_is_not_taken_for_what_its_heading_denies(header):
    text = f"{header}\n1,5\n2,650\n3,1000"
    with pytest.raises(InputError, match="line 2: it is unclear what the column"):
        read(text)
    assert read(text, columns="score,games").games == 1655


def test_the_means_of_runs_are_no_games():
    with pytest.raises(InputError, match="the column “mean score”"):
        read("run,mean score\n1,12\n2,13\n3,12")


@pytest.mark.parametrize(
    "remark", ["time out: 44", "out of time: 44 games", "max moves reached: 44", "Elapsed: 1000 ms\nSolved: 44"]
)
def test_games_beside_the_rows_are_not_taken_for_a_statistic(remark):
    with pytest.raises(InputError, match=r"44.* may stand for games"):
        read(f"2: 400\n3: 600\n\n{remark}")


@pytest.mark.parametrize("missing", ["-", "?", '""'])
def test_a_missing_score_is_not_taken_for_a_frame(missing):
    with pytest.raises(InputError, match="line 3: "):
        read(f"score\n4\n{missing}\n5")


@pytest.mark.parametrize(
    "parts",
    [
        {"near": [{"score": 4}, {"score": 5}], "far": [{"score": 8}, {"score": 9}]},
        {"games": [{"score": 4}, {"score": 5}], "best": {"score": 4}},
        {"near": [4] * 300, "far": [8] * 300},
    ],
)
def test_the_games_under_two_keys_are_not_pooled(parts):
    with pytest.raises(InputError, match="several keys"):
        read(json.dumps(parts))
    key = next(iter(parts))
    assert read(json.dumps({key: parts[key]})).games == len(parts[key])


@pytest.mark.parametrize("row", ["score={score} count={n}", "count={n}, score={score}"])
def test_a_table_may_be_keys_and_values(row):
    assert read(rows(row)) == TABLE


def test_a_log_may_be_keys_and_values():
    assert read("game=1 score=4\ngame=2 score=1\ngame=3 score=4").rows == (Bin(1, 1, 1), Bin(4, 4, 2))


def test_shares_that_add_up_excuse_no_other_games():
    shares = "Results of 1000 games\n2: 40.0%\n3: 60.0%\n"
    assert read(shares, 1000).rows == (Bin(2, 2, 400), Bin(3, 3, 600))
    with pytest.raises(InputError, match=r"line 4: .* may stand for games.* begin it with #"):
        read(shares + "unfinished: 44", 1000)


@pytest.mark.parametrize("remark", ["Well done!", "Cleared in 3 s", "Game 2: cleared"])
def test_any_remark_in_a_log_is_refused_until_the_total_is_confirmed(remark):
    log = f"Game 0: 7 piles\nGame 1: 9 piles\n\n{remark}"
    with pytest.raises(InputError, match=r"line 4: .* may stand for games.* --games 2"):
        read(log)
    assert read(log, 2).games == 2


@pytest.mark.parametrize("line", ["Progress: Game 2: 1 pile", "Progress: 2/3 Game 2: 1 pile", "Progress: 2/3 (won)"])
def test_a_line_of_progress_hides_no_game(line):
    log = "Game 1: 4 piles\n{}\nGame 3: 7 piles"
    assert read(log.format("Progress: 1/2 (50.0%)")).games == 2
    with pytest.raises(InputError, match=r"line 2: “Progress.* is not like the other rows"):
        read(log.format(line))


@pytest.mark.parametrize("table", ["1: 5\n2: 650", "1 pile: 5 games\n2 piles: 650 games", "{1: 5, 2: 650}"])
@pytest.mark.parametrize("games", [None, 655])
def test_rows_that_a_title_calls_cumulative_are_no_counts(table, games):
    with pytest.raises(InputError, match="line 1: this calls the rows cumulative"):
        read(f"Cumulative games by score\n{table}", games)


@pytest.mark.parametrize(
    ("heading", "right", "wrong"),
    [("cumulative", (5, 65, 500), 66), ("cumulative %", (1.0, 13.0, 100.0), 6.5), ("cdf", (0.01, 0.13, 1.0), 0.065)],
)
def test_a_cumulative_column_must_agree_with_the_counts(heading, right, wrong):
    table = f"score,games,{heading}\n1,5,{{}}\n2,60,{{}}\n3+,435,{{}}"
    assert read(table.format(*right)).rows == (Bin(1, 1, 5), Bin(2, 2, 60), Bin(3, None, 435))
    with pytest.raises(InputError, match=f"line 3: {wrong} disagrees"):
        read(broken := table.format(right[0], wrong, right[2]))
    assert read(broken, columns="score,games,skip").games == 500


def test_a_cumulative_column_allows_for_the_rounding_of_shares():
    assert read("score,share,cumulative\n1,33%,33.4%\n2,33%,66.8%\n3,33%,100.0%", 1000).games == 1000


@pytest.mark.parametrize("line", ["Game {}: moves: {}", "Game {}: turns: {}", "Game {} took {} seconds"])
def test_a_number_that_its_words_call_something_else_is_no_score(line):
    log = "\n".join(line.format(game, 4 + game % 2) for game in range(1, 4))
    with pytest.raises(InputError, match=r"line 1: it is unclear .* --columns"):
        read(log)
    assert read(log, columns="game,score").rows == (Bin(4, 4, 1), Bin(5, 5, 2))


@pytest.mark.parametrize("frame", ["{{{}}}", "Counter({{{}}})", "{{\n{},\n}}"])
def test_a_map_may_take_several_lines(frame):
    assert read(frame.format(",\n ".join(f"{score}: {n}" for score, n in COUNTS.items()))) == TABLE


def test_a_log_of_something_other_than_scores_is_refused():
    rows = "".join(f"\n{game},{3 + game % 7}" for game in range(1, 100))
    assert read("game,piles" + rows).games == 99
    with pytest.raises(InputError, match="unclear what the column “turns” holds"):
        read("game,turns" + rows)

import json
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oial_dist.errors import InputError
from oial_dist.readers.tables import ScoreTable, read_table
from oial_dist.stats.fit import Bin

COUNTS = {1: 50, 2: 1_200, 4: 248_750, 5: 1_000_000}
TABLE = ScoreTable(tuple(Bin(score, score, games) for score, games in COUNTS.items()), 1_250_000)


def read(text, games=None):
    return read_table([text], "f", games)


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
    "cumulative column": "score,cumulative games,games\n" + rows("{score},7,{n}"),
    "markdown": "## Results\n\n| score | games |\n| --- | ---: |\n"
    + rows("| {score} | {grouped} |")
    + "| **Total** | 1250000 |",
    "on its side": "score,1,2,4,5,total\ngames,50,1200,248750,1000000,1250000",
    "aligned": "piles      games    share\n" + rows("{score:5} {grouped:>10} {share:>7}%  ███"),
    "title like a header": "Games by score\n" + rows("{score} {n}"),
    "coloured": rows("\x1b[32m{score}\x1b[0m: {n}"),
    "spaces": rows("{score} {n}"),
    "uniq -c": rows("{n:8} {score}"),
    "numpy": "# score games\n" + rows("{score:.18e} {n:.18e}"),
    "bullets": rows("- **{score} stacks**: {grouped} games"),
    "labelled": rows("Score {score} => {n}"),
    "a program's whole log": "Running 1250000 iterations...\n\nWIN! Iteration 5: Score 1\n"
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
    "r wrapped": "piles\n 1    2      4\n50 1200 248750\n      5\n1000000",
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
    ("text", "unused"),
    [
        ("Seed 7\n\nscore,games\n# 1,3\n2,5\n3,9\nTotal,14\n\nlost,4\nThe end", [1, 4, 9]),
        ("Wins: 3\n1: 3\n2: 5", [1]),
        ("Run 5\nDict(1 => 3, 2 => 25)", [1]),
        ('{"wins": 7,\n"histogram": {"2": 5, "3": 9}}', [1]),
        ("score,2,3\ngames,5,9\n\nSeed 7", [4]),
        ("Seed 7\ngame,score\n1,4\n2,6\n3,4\n4,2\nTotal,16", [1, 7]),
    ],
)
def test_each_line_with_an_unused_number_is_noted(text, unused):
    notes = read(text).notes
    assert [int(note.split()[1]) for note in notes] == unused
    assert all(text.split("\n")[line - 1] in note for line, note in zip(unused, notes, strict=True))


def test_many_notes_end_in_their_count():
    *_, last = notes = read("Step 1\n" * 500 + "\n1,3\n2,5").notes
    assert (len(notes), last) == (13, "In all, 500 lines hold numbers that were not used. The last is line 500.")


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
    assert read(f"score;games\n{text}").rows[0].games == 40_125
    with pytest.raises(InputError, match="may be percentages, or counts"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Iteration: 1, Score: 4\nIteration: 2, Score: 1\nIteration: 3, Score: 4\nWell done!",
        "score\n4\n1\n4",
        "Score;Game\n4;1\n1;2\n4;3",
        ",piles\n0,4\n1,1\n2,4",
        "   game  score\n0     1      4\n1     2      1\n2     3      4",
        "| seed | moves | piles |\n|-|-|-|\n| 77 | 48 | 4 |\n| 12 | 51 | 1 |\n| 90 | 48 | 4 |",
        "4 pairs\n1 pair\n4 pairs",
        "4 piles remaining: 49 1 1 1\n1 pile remaining: 52\n4 piles remaining: 1 1 1 49",
        "".join(json.dumps({"score": len(piles), "piles": piles}) + "\n" for piles in ([13] * 4, [52], [13] * 4)),
    ],
)
def test_a_log_of_single_games_is_counted(text):
    assert read(text) == ScoreTable((Bin(1, 1, 1), Bin(4, 4, 2)), 3)


@pytest.mark.parametrize("text", ["Game scores\n1 52\n2 7", "1 pile remaining: 52\n2 piles remaining: 7"])
def test_a_table_is_not_taken_for_a_log(text):
    assert read(text).games == 59


@pytest.mark.parametrize("row", ["{},{}", "{}\t{}", "{:5} {:3}", '"{}";"{}"', "{:.1f},{:.1f},", "{:e} {:e}"])
@pytest.mark.parametrize("first", [0, 1])
def test_a_long_log_needs_no_header(row, first):
    table = read("\n".join(row.format(first + game, 4 + game % 2) for game in range(12_000)))
    assert (table.rows, table.notes) == ((Bin(4, 4, 6000), Bin(5, 5, 6000)), ())


def test_a_header_holds_for_a_table_padded_with_zeros():
    assert read("score,games\n" + "\n".join(f"{score},{7 * (score == 4)}" for score in range(300))).games == 7


@pytest.mark.parametrize("games", [[*range(1, 7), *range(8, 401)], range(1000, 1399), range(399, 0, -1)])
def test_a_long_log_without_a_header_is_counted_however_its_games_are_numbered(games):
    assert read("".join(f"{game},4\n" for game in games)) == ScoreTable((Bin(4, 4, 399),), 399)


SHORT_LOG = "".join(f"{game},{4 + game % 2}\n" for game in range(1, 41))


@pytest.mark.parametrize(
    ("text", "advice", "mended", "games"),
    [
        (SHORT_LOG, "write game,score above", "game,score\n" + SHORT_LOG, 40),
        ("scores\n 2  3 \n40 50 ", "start the lines with score and games", "score 2  3 \ngames 40 50 ", 90),
    ],
)
def test_another_reading_is_noted_with_a_way_to_get_it(text, advice, mended, games):
    (note,) = read(text).notes
    assert advice in note
    assert (read(mended).games, read(mended).notes) == (games, ())


@pytest.mark.parametrize(
    ("text", "games"),
    [("score,games\n" + SHORT_LOG, None), (SHORT_LOG, 180), (SHORT_LOG + "41,300", None), ("2 4000\n3 5000", None)],
)
def test_a_table_that_is_beyond_doubt_has_no_note(text, games):
    assert read(text, games).notes == ()


def test_a_log_may_be_longer_than_a_table():
    assert read("7\n" * 20_000).games == 20_000
    with pytest.raises(InputError, match="The limit is 10,000 lines"):
        read_table((f"line {number}\n" for number in count()), "f")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("score,games\n1,3\n2,-40\n3,5", "line 3: -40 is negative"),
        ("score,games\n1,3\n2,4.5\n3,5", "line 3: 4.5 is not a whole number"),
        ("score,games\n1,3\n2,many\n3,5", "line 3: many is not a number"),
        ("score,games\n1,3\n2,5\n3,", "line 4: score 3 has no number"),
        ("score,games\nn/a,3\n2,5", "line 2: n/a is not a score"),
        ("score,games\n#REF!,3\n2,5", "line 2: #REF! is not a score"),
        ("score,games\n1,3\n2,5\nthe rest,40", "line 4: a row without a score must be the total"),
        ("score,games\n1,3\n2,5\n1,4", "line 4: score 1 is also counted on line 2"),
        ("2+,3\n4,5", "line 2: score 4 is also counted on line 1"),
        ("score,games\n1,3\n2,5\nTotal,9", "line 4: .* this has 9 and the others add up to 8"),
        ("score,games\n1,538\n2,6,380", "line 3: there are 3 cells"),
        ("0,1,538\n1,2,6380\n2,3,7000", "several columns of numbers"),
        ("1;1.000\n2;3.000", "1.000 may be units or thousands"),
        ("1,10.5%\n2,20.5%", "add up to 31.0, not to 100%"),
        ("1,0\n2,0", "holds 0 games"),
        ("1,1e30", "more than 10\\^15"),
        ("5\n17\n40", "may be scores or counts"),
        ('{"1": 5,\n"2" 7}', "line 2: this is not valid JSON"),
        ("[" * 50_000, "nested too deep"),
        ("score,games\n", "no table"),
        ("[3, 25, 140, 180]", "no table"),
        ("[[1, 3], [2, 25], [3, 14", "not valid JSON"),
        ("[[1, 3], [2, 25], [3]]", "score 3 has no number"),
        ("score,1,2,3\ngames,3,25,many", "line 2: many is not a number"),
        ("score,games\nwin,n/a\n2,5", "line 2: n/a is not a number"),
        ("1,3\n2,5\n...", "line 3: rows are left out"),
        ("1 3\n2 5\n# ℹ 31 more rows", "line 3: rows are left out"),
        ("  4 => 180\n  ⋮ => ⋮\n  1 => 3", "line 2: rows are left out"),
        ("Dict(1 => 3, 2 => 25…)", "line 1: rows are left out"),
        ("game,score\n1,4\n2,5\n3,5\n4,", "line 5: the other lines hold one game's score each"),
        ('[{"game": 1, "score": 4}, {"game": 2, "score": 9}]', "line 1: this may head single games"),
        ("score,game\n1,3\n2,25", "line 1: this may head single games"),
        (",piles,size\n0,1,3\n1,2,25", "several columns of numbers"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_games_must_agree_with_the_counts():
    with pytest.raises(InputError, match="--games 9: f holds 8 games"):
        read("1,3\n2,5", 9)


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

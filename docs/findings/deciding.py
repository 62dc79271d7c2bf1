"""Which house rule matters, the rules nearest to some odds, and Late-binding solitaire."""

from collections.abc import Sequence

from tables import percent, table

import oial_dist
from oial_dist.present import rounding, text

AIMS = {"1 in 10": 10, "once a year": 365, "once in 40 years": 14_610}
EFFECTS_SHOWN = 7


def effect_tables(overrides: Sequence[str]) -> dict[str, object]:
    grid = oial_dist.sweep("house_rules", overrides=["games=1e7", *overrides])
    effects, shares, ratios = grid.to_dict()["effects"], [], []
    for rank, effect in enumerate(effects[:EFFECTS_SHOWN], 1):
        named = " × ".join(f"`{key.removeprefix('rules.')}`" for key in effect["keys"])
        cells = (rounding.share(effect[name], effect[f"{name}_interval"], 0) for name in ("share", "mean_share"))
        shares.append([rank, named, *(part for cell in cells for part in cell)])
    for effect in sorted((effect for effect in effects if effect["values"]), key=lambda effect: effect["keys"]):
        usual, *others = effect["values"]
        for value in others:
            change = f"`{effect['keys'][0].removeprefix('rules.')}` from `{usual['value']}` to `{value['value']}`"
            ratio, interval = value["odds_ratio"], value["odds_ratio_interval"]
            ratios.append([change, *(rounding.ratio(ratio, interval) if ratio else ("unknown", ""))])
    return {
        "grid_points": len(grid.runs),
        "shares": table(
            ["rank", "rule", "share in the log-odds", "95% interval", "share in the mean", "its interval"], shares
        ),
        "ratios": table(["change", "odds ratio", "95% interval"], ratios),
    }


def nearest_table(overrides: Sequence[str]) -> str:
    rows = []
    for words, odds in AIMS.items():
        race = oial_dist.race("house_rules", aim=f"1/{odds}", overrides=overrides)
        winner, points = race.points[0], len(race.points)
        name = f"`{winner['name']}`" if race.decided else "not decided"
        saving = text.percent(race.games / (points * winner["games"]), 2)
        rows.append([words, name, *rounding.odds(winner["win_rate"], winner["win_interval"]), saving])
    return table(["aim", "the nearest rules", "odds", "95% interval", "effort"], rows)


def late_binding(overrides: Sequence[str]) -> dict[str, object]:
    run = oial_dist.run("open", overrides=["rules.dealt=18", "games=1e8", *overrides])
    return {"late_binding": percent(run), "late_checksum": run.checksum}


def deciding_tables(overrides: Sequence[str]) -> dict[str, object]:
    return {**effect_tables(overrides), "nearest": nearest_table(overrides), **late_binding(overrides)}

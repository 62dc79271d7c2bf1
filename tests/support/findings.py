"""Findings and their figures, made without playing a game."""

from oial_dist.config import NamedRules
from oial_dist.present.finding import Finding
from oial_dist.present.finding_document import FindingDocument
from oial_dist.stats.intervals import win_interval


def counted(variant, histogram, target, name="", undecided=0):
    games, wins = sum(histogram.values()) + undecided, variant.count_wins(histogram, target)
    odds = {"wins": wins, "win_rate": wins / games, "win_interval": win_interval(wins, games, undecided=undecided)}
    asked = {"run_id": "", "name": name, "rules": NamedRules(name, variant), "seed": 0, "target": target}
    return Finding(**asked, **odds, games=games, undecided=undecided, histogram=histogram)


def figure_of(found):
    return FindingDocument(found).figure()

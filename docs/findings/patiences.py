"""The other patiences, beside their published figures and their exact laws."""

from exact_laws import clock_law, frustration_law
from scipy.stats import binomtest
from tables import percent, table

from oial_dist import Sweep
from oial_dist.stats.fit import fit_law

# In the order of the sweep `patiences`.
PUBLISHED = {
    "one_handed": "0.71% (Miles Ott)",
    "royal_marriage": "about 1 in 30, or 3.3% (SolSuite)",
    "clock": "1 in 13, or 7.6923%",
    "frustration": "1.6233% (Doyle, Grinstead and Snell)",
    "hit_or_miss": "1 in 50, or 2% (often quoted)",
    "hit_or_miss dry_passes=3": "",
    "perpetual_motion": "8.6692 ± 0.0017% (Mark Masten)",
    "perpetual_motion rightmost_first=true uncovered_move=false": "54.8033 ± 0.0031% (Mark Masten)",
    "perpetual_motion rightmost_first=true": "",
    "perpetual_motion uncovered_move=false": "",
}


def patience_tables(sweep: Sweep) -> dict[str, str]:
    runs = dict(zip(PUBLISHED, sweep.runs, strict=True))
    beside = [
        [f"`{name}`", f"{run.games:,}", f"{run.wins:,}", percent(run), PUBLISHED[name], f"`{run.checksum}`"]
        for name, run in runs.items()
    ]
    fits = []
    for name, law in (("clock", clock_law(13, 4)), ("frustration", frustration_law(13, 4))):
        run, exact = runs[name], law[0] / sum(law.values())
        p_values = binomtest(run.wins, run.games, exact).pvalue, fit_law(run.histogram, law).p_value
        fits.append([f"`{name}`", f"{exact:.10f}", f"{run.win_rate:.9f}", *(f"{p:.2f}" for p in p_values)])
    return {
        "patiences": table(["rules", "games", "wins", "ours, with 95% interval", "published", "checksum"], beside),
        "exact_patiences": table(["rules", "exact win rate", "ours", "p of the wins", "p of all scores"], fits),
    }

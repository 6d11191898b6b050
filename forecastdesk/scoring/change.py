"""Skill with its interval, and whether two periods differ by more than chance."""

import numpy as np

from forecastdesk.model.arrays import Floats
from forecastdesk.model.beliefs import BAND_HOLDS
from forecastdesk.scoring.scores import skill

LEAST_QUESTIONS = 10
_ALPHA = 0.01


def skill_interval(own: Floats, rival: Floats) -> tuple[float, float] | None:
    """The interval of 1 − Σ own / Σ rival, by the delta method for a ratio of paired means."""
    from scipy.special import stdtrit

    found = skill(own.mean(), rival.mean()) if len(own) >= LEAST_QUESTIONS else None
    if found is None:
        return None
    error = (own - (1 - found) * rival).std(ddof=1) / np.sqrt(len(own)) / rival.mean()
    reach = stdtrit(len(own) - 1, (1 + BAND_HOLDS) / 2) * error
    return float(found - reach), float(min(found + reach, 1))


def can_be_compared(before: Floats, after: Floats) -> bool:
    return min(len(before), len(after)) >= LEAST_QUESTIONS


def direction(before: Floats, after: Floats) -> int:
    """1 or −1 where Welch's test at 1% finds that the mean has risen or fallen, and else 0."""
    from scipy.stats import ttest_ind_from_stats

    if not (can_be_compared(before, after) and (np.ptp(before) or np.ptp(after))):
        return 0
    test = ttest_ind_from_stats(
        *(after.mean(), after.std(ddof=1), len(after)),
        *(before.mean(), before.std(ddof=1), len(before)),
        equal_var=False,
    )

    return int(np.sign(test.statistic)) if test.pvalue < _ALPHA else 0

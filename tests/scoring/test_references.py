"""Against the Bureau of Meteorology's `scores` package."""

import numpy as np
import pytest
import scores
import xarray

from forecastdesk.scoring import intervals
from forecastdesk.scoring.discrimination import Contingency


def test_the_interval_score_is_two_thirds_of_three_quantile_scores():
    rng = np.random.default_rng(5)
    quantiles, came = np.sort(rng.normal(size=(200, 3))), rng.normal(size=200)
    parts = (
        scores.continuous.quantile_score(
            xarray.DataArray(said), xarray.DataArray(came), level, preserve_dims="all"
        )
        for said, level in zip(quantiles.T, (0.1, 0.5, 0.9), strict=True)
    )
    assert intervals.error(quantiles, came) == pytest.approx(2 / 3 * sum(parts).values)


@pytest.mark.parametrize("threshold", [0.2, 0.5, 0.9])
def test_the_contingency_scores(threshold):
    rng = np.random.default_rng(6)
    chance = rng.integers(0, 11, 300) / 10
    hit = (rng.random(300) < chance).astype(float)
    ours = Contingency.at(threshold, chance, hit)
    theirs = scores.categorical.BinaryContingencyManager(
        xarray.DataArray((chance >= threshold).astype(float)), xarray.DataArray(hit)
    )
    references = (
        theirs.frequency_bias(),
        theirs.heidke_skill_score(),
        theirs.equitable_threat_score(),
        theirs.threat_score(),
    )
    assert (
        ours.frequency_bias,
        ours.heidke,
        ours.equitable_threat,
        ours.critical_success,
    ) == pytest.approx(list(map(float, references)))

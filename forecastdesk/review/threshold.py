"""What a change of threshold would do."""

import numpy as np

from forecastdesk.model.amounts import tenths
from forecastdesk.model.arrays import SeriesArrays


def days_changed(data: SeriesArrays, threshold_mm: float) -> int:
    amounts = data.questions.amount_mm
    low, high = sorted(map(tenths, (data.series.rain.threshold_mm, threshold_mm)))
    return sum(low <= tenths(amount) < high for amount in amounts[~np.isnan(amounts)].tolist())

"""A forecaster that knows nothing, yet cannot be made to look miscalibrated."""

import numpy as np

from forecastdesk.model.arrays import Floats, Ints


def next_forecast(errors: float, weighted_errors: float) -> float:
    """From A = Σ(y − f) and B = Σ f(y − f) so far."""
    if errors + weighted_errors >= 0:
        return 1.0
    return 0.0 if errors <= 0 else -errors / weighted_errors


def defensive(days: Ints, happened: Floats) -> Floats:
    """A forecast for each question, from earlier days. `happened` is 1, 0, or NaN if unknown."""
    forecasts, errors, weighted_errors = [], 0.0, 0.0
    today, forecast = None, 1.0
    for day, outcome in zip(days.tolist(), happened.tolist(), strict=True):
        if day != today:
            today, forecast = day, next_forecast(errors, weighted_errors)
        forecasts.append(forecast)
        if outcome >= 0:
            errors += outcome - forecast
            weighted_errors += forecast * (outcome - forecast)
    return np.array(forecasts)

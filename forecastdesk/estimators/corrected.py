"""What a forecaster would have said, knowing their own bias: softmax((1 + a) ln p + b)."""

import numpy as np

from forecastdesk.estimators.fitting import newton, refit_spans
from forecastdesk.model.arrays import Floats, Ints

_FLOOR = 0.02
_PENALTY = 5.0


def _logs(probabilities: Floats) -> Floats:
    return np.log(np.maximum(probabilities, _FLOOR))


def correct(probabilities: Floats, bias: Floats) -> Floats:
    """`bias` is a, then one b per outcome."""
    weights = np.exp((1 + bias[0]) * _logs(probabilities) + bias[1:])
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def fit(probabilities: Floats, outcome: Ints, start: Floats | None = None) -> Floats:
    """The bias with the least log loss plus 5(a² + |b|²)."""
    count, size = probabilities.shape
    logs = _logs(probabilities)
    seen = np.r_[logs[np.arange(count), outcome].sum(), np.bincount(outcome, minlength=size)]

    def slopes(bias: Floats) -> tuple[Floats, Floats]:
        chances = correct(probabilities, bias)
        weighted = chances * logs
        means = np.column_stack([weighted.sum(axis=1), chances])
        squares = np.diag(np.r_[(weighted * logs).sum(), chances.sum(axis=0)])
        squares[0, 1:] = squares[1:, 0] = weighted.sum(axis=0)
        hessian = squares - means.T @ means + 2 * _PENALTY * np.eye(size + 1)
        return means.sum(axis=0) - seen + 2 * _PENALTY * bias, hessian

    return newton(slopes, np.zeros(size + 1) if start is None else start)


def corrected(days: Ints, probabilities: Floats, outcome: Ints) -> Floats:
    """Each forecast, corrected by the bias seen on earlier days. The first ones stay as said."""
    result, bias = probabilities.copy(), None
    for span in refit_spans(days, np.ones(len(days), bool)):
        bias = fit(probabilities[: span.start], outcome[: span.start], bias)
        result[span] = correct(probabilities[span], bias)
    return result

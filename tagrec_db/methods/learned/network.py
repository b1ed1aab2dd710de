"""The ranker: a small perceptron that corrects the first guess at each candidate."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from tagrec_db.methods.learned.arrays import Array
from tagrec_db.storage.session import Session

Weights = dict[str, Array]


def first_guess(pull: Array) -> Array:
    """Log odds from the votes alone. It is all that a collection too small to learn from gets."""
    return np.asarray(1.2 * np.log(pull + np.float32(1e-6)) - np.float32(0.7))


def probabilities(weights: Weights, values: Array, pull: Array) -> Array:
    """For a sheet's grids, which it clips. Each post is multiplied apart, so the batch cannot change its scores."""
    log_odds = first_guess(pull)
    if weights:
        # Past the range that training saw, a perceptron's answers are arbitrary.
        np.minimum(values, weights["most"][:, None, None], out=values)
        np.maximum(values, weights["least"][:, None, None], out=values)
        layer = values.transpose(1, 0, 2)
        for name in ("first", "second"):
            layer = weights[name] @ layer
            layer += weights[f"{name} bias"][:, None]
            np.maximum(layer, 0, out=layer)
        log_odds = log_odds + (weights["last"] @ layer)[:, 0] + weights["last bias"]
    return sigmoid(log_odds.astype(np.float64))


def sigmoid(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))


@contextmanager
def one_thread() -> Iterator[None]:
    """BLAS sums in another order on more threads, and gains nothing on matrices this small."""
    with _libraries().limit(limits=1, user_api="blas"):
        yield


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def read_weights(session: Session) -> Weights:
    rows = session.columns("learned/weights")
    return {
        name: np.asarray(values, np.float32).reshape(shape)
        for name, shape, values in zip(rows["name"], rows["shape"], rows["weights"], strict=True)
    }


def store_weights(session: Session, weights: Weights) -> None:
    # Lending the values is many times quicker than binding them.
    values = np.concatenate([np.zeros(0, np.float32), *(array.ravel() for array in weights.values())])
    owners = np.repeat(np.arange(len(weights)), [array.size for array in weights.values()])
    with session.lending("weight_values", {"owner": owners, "place": np.arange(len(values)), "weight": values}):
        shapes = [list(array.shape) for array in weights.values()]
        session.run("learned/store_weights", names=list(weights), shapes=shapes)

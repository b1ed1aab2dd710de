"""Fits the perceptron with AdamW. The loss is the log loss, so its outputs are probabilities."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tagrec_db import progress
from tagrec_db.methods.learned.arrays import Array
from tagrec_db.methods.learned.network import Weights, sigmoid
from tagrec_db.methods.learned.threads import in_threads

_HIDDEN = (64, 32)
_EPOCHS = 3
_ROWS_PER_STEP = 256
_LEARNING_RATE = 0.007
_WEIGHT_DECAY = 0.1
_ROWS_FOR_ALL_NETWORKS = 200_000
_FEWEST_NETWORKS, _MOST_NETWORKS = 2, 4
_LAYERS = ("first", "second", "last")

Layer = tuple[Array, Array]


@dataclass(frozen=True)
class Sample:
    """Candidates to learn from. Each stands for `weight` of its kind."""

    values: Array
    guess: Array
    is_right: Array
    weight: Array


def fit_network(sample: Sample, threads: int = 1) -> Weights:
    """The sample's values are scaled in place."""
    values = sample.values
    least, most = in_threads(lambda extreme: extreme(values, axis=0), [np.min, np.max], threads)
    mean = (np.ones(len(values), np.float32) / len(values)) @ values
    values -= mean
    # A rare feature has a tiny deviation, which would make each of its sightings an outlier.
    deviation = np.maximum(np.sqrt(np.einsum("ij,ij->j", values, values) / len(values)), (most - least) / 10)
    scale = (most > least) / np.maximum(deviation, 1e-6)
    values *= scale

    progress.report("Training the ranker")
    # One network depends on its seed. With few rows it does so more, and more networks cost little.
    count = min(max(_ROWS_FOR_ALL_NETWORKS // len(values), _FEWEST_NETWORKS), _MOST_NETWORKS)
    layers = _averaged(in_threads(lambda seed: _descend(sample, np.random.default_rng(seed)), range(count), threads))
    weights = {"least": least, "most": most}
    for name, (matrix, bias) in zip(_LAYERS, layers, strict=True):
        weights |= {name: matrix.T, f"{name} bias": bias}
    weights["first"] = weights["first"] * scale
    weights["first bias"] = weights["first bias"] - weights["first"] @ mean
    return {name: np.ascontiguousarray(array, np.float32) for name, array in weights.items()}


def _descend(sample: Sample, random: np.random.Generator) -> list[Layer]:
    network = _Network([sample.values.shape[1], *_HIDDEN, 1], random)
    loss_weight = (sample.weight / sample.weight.mean() / _ROWS_PER_STEP).astype(np.float32)
    starts = range(0, len(sample.values), _ROWS_PER_STEP)
    for _ in range(_EPOCHS):
        order = random.permutation(len(sample.values))
        for start in starts:
            rows = order[start : start + _ROWS_PER_STEP]
            layers = network.forward(sample.values.take(rows, axis=0))
            error = (sigmoid(layers[-1][:, 0] + sample.guess[rows]) - sample.is_right[rows]) * loss_weight[rows]
            done = network.steps / (_EPOCHS * len(starts))
            network.learn(layers, error, _LEARNING_RATE * min(1, 0.1 + 20 * done) * (1 - done))
    return network.layers


def _averaged(networks: list[list[Layer]]) -> list[Layer]:
    """One wider network that gives the mean of their log odds."""
    first, second, last = ([network[number][0] for network in networks] for number in range(len(_LAYERS)))
    biases = [np.concatenate([network[number][1] for network in networks]) for number in range(len(_LAYERS))]
    own_blocks = np.kron(np.eye(len(networks)), np.ones(_HIDDEN))
    side_by_side = own_blocks * np.tile(np.hstack(second), (len(networks), 1))
    return [
        (np.hstack(first), biases[0]),
        (side_by_side, biases[1]),
        (np.vstack(last) / len(networks), biases[2].mean(keepdims=True)),
    ]


class _Network:
    """All parameters are views of one array, so that a step of the optimiser is a few operations."""

    def __init__(self, sizes: list[int], random: np.random.Generator) -> None:
        total = sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))
        self._parameters, self._gradient, self._mean, self._variance = np.zeros((4, total), np.float32)
        self.layers, self._layer_gradients = _views(self._parameters, sizes), _views(self._gradient, sizes)
        self.steps = 0
        # The last layer starts at zero, so that the network starts from the first guess.
        for matrix, _ in self.layers[:-1]:
            matrix[:] = random.normal(0, np.sqrt(1 / len(matrix)), matrix.shape)

    def forward(self, values: Array) -> list[Array]:
        layers = [values]
        for number, (matrix, bias) in enumerate(self.layers, 1):
            layer = layers[-1] @ matrix
            layer += bias
            layers.append(layer if number == len(self.layers) else np.maximum(layer, 0, out=layer))
        return layers

    def learn(self, layers: list[Array], error: Array, rate: float) -> None:
        error = error.astype(np.float32)[:, None]
        ones = np.ones(len(error), np.float32)
        for number in reversed(range(len(self.layers))):
            matrix_gradient, bias_gradient = self._layer_gradients[number]
            np.matmul(layers[number].T, error, out=matrix_gradient)
            np.matmul(ones, error, out=bias_gradient)
            if number:
                error = np.dot(error, self.layers[number][0].T)
                error *= layers[number] > 0
        self.steps += 1
        self._mean += 0.1 * (self._gradient - self._mean)
        self._variance += 0.01 * (self._gradient**2 - self._variance)
        correction = (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        self._parameters *= 1 - rate * _WEIGHT_DECAY
        self._parameters -= rate * correction * self._mean / (np.sqrt(self._variance) + 1e-8)


def _views(flat: Array, sizes: list[int]) -> list[Layer]:
    views, start = [], 0
    for inputs, outputs in pairwise(sizes):
        block = flat[start : start + (inputs + 1) * outputs].reshape(inputs + 1, outputs)
        views.append((block[:-1], block[-1]))
        start += block.size
    return views

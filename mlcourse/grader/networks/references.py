"""A small network as a probe, and its right cost and gradient, in NumPy alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.probes import Maker, Probe
from mlcourse.grader.regression.references import addIntercept, sigmoid


def problem(
    rng: np.random.Generator, m: int, sizes: tuple[int, int, int], y: Any
) -> dict[str, Any]:
    """Rows, and weights of both signs that keep the scores moderate."""
    n, hidden, K = sizes
    return {
        "m": m,
        "X": rng.normal(size=(m, n)).round(1),
        "y": y,
        "Theta1": rng.normal(0, 2 / np.sqrt(n), (hidden, n + 1)).round(2),
        "Theta2": rng.normal(0, 2 / np.sqrt(hidden), (K, hidden + 1)).round(2),
        "input_layer_size": n,
        "hidden_layer_size": hidden,
        "num_labels": K,
    }


def small(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Layers of unequal sizes. On the last probe one class is absent."""
    K = n + 1 + k % 2
    y = rng.permutation(np.arange(m) % K)
    if k == 3:
        y[y == 1] = 0
    return problem(rng, m, (n, n + 4, K), y) | {"lam": [3.0, 0.5, 10, 2.5][k % 4]}


def courseSized(rows: int) -> Maker:
    """The course's own 400-25-10 network, for code that has those sizes typed in."""

    def make(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
        y = rng.permutation(np.arange(rows) % 10)
        return problem(rng, rows, (400, 25, 10), y) | {"lam": [3.0, 0.5][k % 2]}

    return make


# For each number that learners type in, a probe at which it is right.
COURSE_SIZES = dict.fromkeys([10, 25, 400, 401], courseSized(30)) | {5000: courseSized(5000)}


@dataclass
class Pass:
    """What forward propagation gives, from which the right answers and the mistakes are built."""

    p: Probe

    def __post_init__(self) -> None:
        self.A1 = addIntercept(self.p.X)
        self.Z2 = self.A1 @ self.p.Theta1.T
        self.A2 = addIntercept(sigmoid(self.Z2))
        self.H = sigmoid(self.A2 @ self.p.Theta2.T)
        self.Y = np.eye(self.p.num_labels)[self.p.y]

    def loss(self) -> float:
        """The cost without its penalty."""
        return -np.sum(np.log(np.where(self.Y == 1, self.H, 1 - self.H))) / self.p.m

    def grads(
        self, Delta3: Any = None, slope: Any = None, kept: slice = slice(1, None)
    ) -> list[Array]:
        """The gradients without the penalty. The arguments replace steps by mistaken ones."""
        Delta3 = self.H - self.Y if Delta3 is None else Delta3
        slope = sigmoidGradient(self.Z2) if slope is None else slope
        Delta2 = Delta3 @ self.p.Theta2[:, kept] * slope
        return [Delta2.T @ self.A1 / self.p.m, Delta3.T @ self.A2 / self.p.m]


def sigmoidGradient(z: Any) -> Array:
    """The sigmoid's slope."""
    return sigmoid(z) * (1 - sigmoid(z))


def weights(p: Probe, bias: float = 0) -> list[Array]:
    """Both matrices, with one value in place of their biases."""
    return [np.insert(Theta[:, 1:], 0, bias, axis=1) for Theta in (p.Theta1, p.Theta2)]


def unrolled(matrices: list[Array], order: Any = "C") -> Array:
    """Some matrices as one vector."""
    return np.concatenate([matrix.ravel(order) for matrix in matrices])


def rolled(vector: Array, p: Probe, order: Any = "C") -> list[Array]:
    """A vector as two matrices of the probe's shapes."""
    parts = np.split(vector.ravel(), [p.Theta1.size])
    return [
        parts[0].reshape(p.Theta1.shape, order=order),
        parts[1].reshape(p.Theta2.shape, order=order),
    ]


def penalty(p: Probe, matrices: list[Array] | None = None) -> float:
    """The penalty on the weights, or on other matrices."""
    return p.lam / (2 * p.m) * np.sum(unrolled(matrices or weights(p)) ** 2)


def pull(p: Probe, matrices: list[Array] | None = None) -> Array:
    """The gradient of `penalty`."""
    return p.lam / p.m * unrolled(matrices or weights(p))


def cost(p: Probe) -> float:
    """The right cost."""
    return Pass(p).loss() + penalty(p)


def gradient(p: Probe) -> Array:
    """The right gradient, unrolled row by row."""
    return unrolled(Pass(p).grads()) + pull(p)

import numpy as np
import pytest
from building_blocks import rows
from scipy import optimize, special, stats


def fit(collection, values):
    keys, counts = np.unique(values, return_counts=True)
    with collection.database.reading() as session:
        result = session.connection.execute("from power_law_fit(map(?, ?))", [keys.tolist(), counts.tolist()])
        names = [column[0] for column in result.description]
        return next((dict(zip(names, row, strict=True)) for row in result.fetchall()), None)


@pytest.mark.parametrize(("s", "q"), [(1.05, 1), (2, 1), (2.5, 40), (19, 3), (1.8, 10**7)])
def test_zeta_equals_scipys(small, s, q):
    [(value,)] = rows(small, "select hurwitz_zeta(?::double, ?::double)", s, q)
    assert value == pytest.approx(special.zeta(s, q), rel=1e-6)


@pytest.mark.parametrize("exponent", [1.7, 2.6])
def test_a_true_power_law_gets_its_maximum_likelihood_exponent(small, exponent):
    values = np.random.default_rng(1).zipf(exponent, 20_000)
    found = fit(small, values)
    tail = values[values >= found["x_min"]]
    best = optimize.minimize_scalar(
        lambda a: len(tail) * np.log(special.zeta(a, found["x_min"])) + a * np.log(tail).sum(), bounds=(1.1, 5)
    ).x
    assert found["exponent"] == pytest.approx(best, abs=0.001)
    assert found["exponent"] == pytest.approx(exponent, abs=3 * found["standard_error"])
    assert (found["tail_size"], found["fit"]) == (len(tail), "good")

    places = np.unique([*tail, *(tail + 1)])
    real = 1 - np.searchsorted(np.sort(tail), places) / len(tail)
    fitted = special.zeta(found["exponent"], places) / special.zeta(found["exponent"], found["x_min"])
    assert found["ks_distance"] == pytest.approx(np.abs(real - fitted).max(), abs=1e-6)


def test_the_fit_starts_where_the_power_law_does(small):
    random = np.random.default_rng(2)
    values = random.zipf(2, 100_000)
    found = fit(small, [*values[values >= 10], *random.integers(1, 10, 3_000)])
    assert 10 <= found["x_min"] <= 20
    assert found["exponent"] == pytest.approx(2, abs=0.05)


def test_other_shapes_are_not_called_good(small):
    random = np.random.default_rng(3)
    assert fit(small, stats.geom.rvs(0.2, size=50_000, random_state=random))["fit"] == "poor"
    assert fit(small, random.integers(1, 30, 5_000))["fit"] == "poor"


def test_too_little_gets_no_fit(small):
    assert fit(small, range(1, 50)) is None
    assert fit(small, [1, 2, 3] * 100) is None

import numpy as np
import pytest

import sphl_core as sphl
from sphl_core.tracing.tree import Fate


@pytest.mark.parametrize("reflecting", [False, True])
def test_orders_obey_the_grating_equation_on_a_cone_and_share_the_power(reflecting):
    grating = sphl.DiffractionGrating(lines_per_mm=900, orders=range(-4, 5), reflecting=reflecting)
    given = np.array([6, 3, -2]) / 7
    tree = sphl.trace(sphl.Scene([grating], medium=1.33), sphl.Rays.of(-given, given, 500, jones=(1, 1j)))
    sines = 3 / 7 + np.arange(-4, 2) * 900 * 500e-6 / 1.33
    x, y, z = tree.direction[tree.fate == Fate.ESCAPED].T
    assert y == pytest.approx(sines)
    assert z == pytest.approx(-2 / 7)
    assert x == pytest.approx((-1) ** reflecting * np.sqrt(1 - sines**2 - 4 / 49))
    assert tree.power[1:] == pytest.approx(1 / 6)


def test_an_order_is_a_plane_wave():
    tree = sphl.trace(sphl.DiffractionGrating(orders=[2]), sphl.Rays.of([(-1, -3), (-1, 4.1)], jones=(0, 1)))
    assert tree.optical_path[2:] - (tree.start * tree.direction).sum(axis=1)[2:] == pytest.approx([1, 1])


def test_light_with_no_order_to_leave_in_is_absorbed():
    tree = sphl.trace(sphl.DiffractionGrating(orders=[9]), sphl.Rays.of((-1, 0)))
    assert tree.ledger.absorbed == pytest.approx(1)


@pytest.mark.parametrize("orders", [[], [1, 1], [0.5], 1])
def test_impossible_orders_are_refused(orders):
    with pytest.raises(sphl.SphlError, match="orders must"):
        sphl.DiffractionGrating(orders=orders)

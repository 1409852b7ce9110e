"""GNOME's monitors, from what Mutter says of them."""

from assistant.desktop.gnome.monitors import desktop_width, monitors_in, scale_of
from assistant.protocol.snapshot import Rect

LAPTOP = ("eDP-1", "BOE", "0x0bca", "0")
EXTERNAL = ("DP-1", "DEL", "U2412M", "1")
MONITORS = [
    (LAPTOP, [("a", 1920, 1200, 60.0, 1.0, [], {}), ("b", 2880, 1800, 60.0, 2.0, [], {"is-current": ("b", True)})], {}),
    (EXTERNAL, [("c", 1920, 1200, 60.0, 1.0, [], {"is-current": ("b", True)})], {}),
]
LOGICAL = {"layout-mode": ("u", 1)}


def test_a_scaled_monitor_beside_one_on_its_side():
    placed = [(1920, 0, 1.0, 3, False, [EXTERNAL], {}), (0, 0, 1.5, 0, True, [LAPTOP], {})]
    monitors = monitors_in((1, MONITORS, placed, LOGICAL))
    assert desktop_width(monitors) == 2880 / 1.5 + 1200
    assert [scale_of(Rect(x, 0, 400, 300), monitors) for x in (1600, 1800)] == [1.5, 1]


def test_there_are_no_logical_monitors_where_gnome_measures_in_the_screens_own_pixels():
    placed = [(0, 0, 2.0, 0, True, [LAPTOP], {})]
    assert monitors_in((1, MONITORS, placed, {"layout-mode": ("u", 2)})) == []

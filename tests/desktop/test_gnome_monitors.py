"""The width of GNOME's desktop, from what Mutter says of the monitors."""

from assistant.desktop.gnome.monitors import width_in

LAPTOP = ("eDP-1", "BOE", "0x0bca", "0")
EXTERNAL = ("DP-1", "DEL", "U2412M", "1")
MONITORS = [
    (LAPTOP, [("a", 1920, 1200, 60.0, 1.0, [], {}), ("b", 2880, 1800, 60.0, 2.0, [], {"is-current": ("b", True)})], {}),
    (EXTERNAL, [("c", 1920, 1200, 60.0, 1.0, [], {"is-current": ("b", True)})], {}),
]
LOGICAL = {"layout-mode": ("u", 1)}


def test_a_scaled_monitor_beside_one_on_its_side():
    placed = [(1920, 0, 1.0, 3, False, [EXTERNAL], {}), (0, 0, 1.5, 0, True, [LAPTOP], {})]
    assert width_in((1, MONITORS, placed, LOGICAL)) == 2880 / 1.5 + 1200


def test_there_is_no_logical_width_where_gnome_measures_in_the_screens_own_pixels():
    placed = [(0, 0, 2.0, 0, True, [LAPTOP], {})]
    assert width_in((1, MONITORS, placed, {"layout-mode": ("u", 2)})) is None

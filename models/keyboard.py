"""Which keys lie side by side on QWERTY."""

_ROWS = {"qwertyuiop": 0.0, "asdfghjkl": 0.25, "zxcvbnm": 0.75}
_PLACES = {
    key: (row, shift + column) for row, (keys, shift) in enumerate(_ROWS.items()) for column, key in enumerate(keys)
}
NEIGHBOURS = {
    key: "".join(
        other for other, (r, c) in _PLACES.items() if other != key and abs(r - row) <= 1 and abs(c - column) <= 1
    )
    for key, (row, column) in _PLACES.items()
}

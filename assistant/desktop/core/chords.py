"""Which shortcuts a key that types a sign may be meant as."""

from assistant.settings.chord import Chord

# The keys of the main block, by their scan codes on a PC keyboard and their signs in the US layout.
US_KEYS = {
    code: sign
    for first, row in ((2, "1234567890-="), (16, "QWERTYUIOP[]"), (30, "ASDFGHJKL;'`"), (43, "\\ZXCVBNM,./"))
    for code, sign in enumerate(row, first)
}


def chords_of(sign: str, place: str, held: tuple[str, ...]) -> tuple[Chord, ...]:
    """`sign` is what the key types, and `place` what it types in the US layout, if it is in the main block.

    Digits go by their place, and so do the letters of a layout that has no Latin ones.
    """
    if not place:
        return ()
    if place.isdigit() or not (sign and sign.isascii()):
        return (Chord(place, held),)
    unshifted = tuple(name for name in held if name != "Shift")  # A layout may need Shift for the sign.
    return (Chord(sign.upper(), held), *[Chord(sign, unshifted)] * (not sign.isalpha()))

"""Which shortcuts a key that types a character may be meant as."""

from assistant.settings.chord import Chord

# The rows of the main block in the US layout, by the scan code of each row's first key on a PC keyboard.
_US_ROWS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'`", 43: "\\ZXCVBNM,./"}
# The character of each of those keys, by its scan code.
US_KEYS = {code: character for first, row in _US_ROWS.items() for code, character in enumerate(row, first)}


def chords_of(character: str, us_character: str, modifiers: tuple[str, ...]) -> tuple[Chord, ...]:
    """Returns the chords that a key press may be meant as.

    `character` is what the key types. `us_character` is what it types in the US layout, or "" outside the main block.
    Digits go by their place, and so do the letters of a layout that has no Latin ones: Ctrl+я is Ctrl+Z.
    """
    if not us_character:
        return ()
    if us_character.isdigit() or not (character and character.isascii()):
        return (Chord(us_character, modifiers),)
    as_pressed = Chord(character.upper(), modifiers)
    if character.isalpha():
        return (as_pressed,)
    # A layout may need Shift for the character itself.
    without_shift = tuple(name for name in modifiers if name != "Shift")
    return as_pressed, Chord(character, without_shift)

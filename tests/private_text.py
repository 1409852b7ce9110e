"""A text whose words occur nowhere else, for the tests that show that the debug log holds none of them."""

PRIVATE_TEXT = "Quorvexa definately polished zinnwaldite marmalade yesterdya "
# With the words of its fixes, which would give the text away too.
_PRIVATE_WORDS = (*PRIVATE_TEXT.lower().split(), "definitely", "yesterday")


def private_words_in(output):
    """Returns the private words that stand anywhere in the output, in any case."""
    return [word for word in _PRIVATE_WORDS if word in output.lower()]

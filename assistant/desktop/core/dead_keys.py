"""Dead keys on Windows and macOS, where the application composes them out of our sight."""


class DeadKeyFilter:
    """Withholds the text of the key that follows a dead key, since we cannot know what the two make together.

    The acute accent, `e` and `s` come in as "", "e" and "s". They come out as "", None and "s", and that None makes
    the `TypedKeyBuffer` start afresh.
    """

    def __init__(self) -> None:
        self._follows_dead_key = False

    def filter(self, typed: str | None) -> str | None:
        """Takes what a press would type by itself, and returns what it is known to have typed."""
        if self._follows_dead_key:
            self._follows_dead_key = False
            return None
        self._follows_dead_key = typed == ""
        return typed

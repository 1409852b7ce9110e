"""The text that the language model reads before each passage."""

from collections.abc import Iterable

from assistant.correction.fix import Fix, allowed
from assistant.correction.passages import Passage
from assistant.lm.model import LanguageModel
from assistant.text.edit import apply_edits

# The model copies, so a doubtful fix in its context would make the same fix look certain at the word's next use.
_LEAST_CONFIDENCE_IN_CONTEXT = 0.9
# Moving the model's window means running it again. With this much of the text still to come, only so much is kept.
_LONG_TEXT_CHARACTERS = 1000
_KEPT_CHARACTERS = 100


class CorrectedContext:
    """The part of one text that has been corrected so far, with its sure fixes made.

    If the model read that part as typed, it would learn the writer's typos.
    """

    def __init__(self, model: LanguageModel) -> None:
        self._model = model
        self._corrected = ""
        self._read_to = 0

    def before(self, passage: Passage) -> str:
        """Returns the context for the next passage."""
        return self._corrected + passage.text[self._read_to : passage.start]

    def add(self, passage: Passage, fixes: Iterable[Fix]) -> None:
        """Moves on past the passage, and drops what the model no longer reads."""
        sure = [fix for fix in allowed(fixes) if fix.confidence >= _LEAST_CONFIDENCE_IN_CONTEXT]
        edits = [fix.edit.shifted(-passage.start) for fix in sure]
        corrected = self.before(passage) + apply_edits(passage.text[passage.start : passage.end], edits)
        cut = self._model.window_start(corrected)
        if cut and len(passage.text) - passage.end > _LONG_TEXT_CHARACTERS:
            cut = max(cut, corrected.find(" ", -_KEPT_CHARACTERS))
        self._corrected = corrected[cut:]
        self._read_to = passage.end

"""The writer's habits with capitals and apostrophes. No fix forces them on a line of chat."""

import regex

from assistant.correction.fix import Fix, Kind
from assistant.english.abbreviations import may_end_in_abbreviation
from assistant.english.lexicon import Lexicon
from assistant.text.sentences import at_line_start, ends_sentence, find_sentences
from assistant.text.words import WORD

# Habits are read from this far on each side of a sentence.
_NEARBY_CHARACTERS = 600
# With no capital in sight, this many sentences with closing punctuation show that a text is formal.
_LEAST_FORMAL_SENTENCES = 2
_CAPITALISED = regex.compile(r"(?<![^\s\"“(\ufeff])(?:\p{Lu}\p{Ll}|I\b|A )")
_LINE_BREAK = regex.compile(r"[\n\r\u2028\u2029]")
# The end of a sentence after which a capital is sure to be due, which is stricter than `ends_sentence`.
# `"Why?" she asked` goes on after the quote, "3. apples" is a list, and "Yahoo!" and "5 pm." may end nothing.
_SURE_SENTENCE_END = regex.compile(r"""(?<!\p{Lu}\p{Ll}+(?=.!)|\d ?[ap](?=m\.))(?:\p{L}[)"”’']?[.!?]+|\.["”’)])\s+\Z""")


class Habits:
    """What the text around one sentence, from `start` to `end`, shows of its writer.

    The writer of "It rained. we left london." gives capitals to names and to sentences. The writer of
    "see you in london" gives them to neither, and with a chat word such as "lol" leaves out apostrophes too.
    """

    def __init__(self, text: str, start: int, end: int, lexicon: Lexicon) -> None:
        before = text[max(0, start - _NEARBY_CHARACTERS) : start]
        sentence = text[start:end]
        after = text[end : end + _NEARBY_CHARACTERS]
        line = _LINE_BREAK.split(before)[-1] + sentence + _LINE_BREAK.split(after)[0]
        line_has_capitals = bool(_CAPITALISED.search(line))
        is_formal = _is_formal(before + sentence + after)
        is_finished = ends_sentence(sentence)
        self._is_chat = not line_has_capitals and any(word in lexicon.chat for word in WORD.findall(line))

        names_need_capitals = line_has_capitals or (is_finished and is_formal) or sentence.endswith(".")
        self.capitalises_names = names_need_capitals and not self._is_chat

        follows_sentence = bool(_SURE_SENTENCE_END.search(before)) and not may_end_in_abbreviation(before, lexicon)
        continues_line_with_capitals = follows_sentence and line_has_capitals and not at_line_start(before)
        is_whole_sentence = is_finished and (follows_sentence or _opens_paragraph(before))
        start_needs_capital = is_formal and (continues_line_with_capitals or is_whole_sentence)
        self.capitalises_sentences = start_needs_capital and not self._is_chat

    def adapt(self, fix: Fix) -> Fix | None:
        """Returns the fix as this writer would have it, or None if it only goes against their style."""
        if fix.kind is Kind.APOSTROPHE and self._is_chat:
            return None
        if self.capitalises_names or not fix.edit.old.islower():
            return fix
        if fix.kind is Kind.CAPITAL:
            return None
        return fix.with_replacement(fix.edit.new.lower())


def _is_formal(text: str) -> bool:
    """Whether the text has a capitalised word, or several finished sentences of more than one word."""
    if _CAPITALISED.search(text):
        return True
    sentences = [text[start:end] for start, end in find_sentences(text)]
    finished = [sentence for sentence in sentences if ends_sentence(sentence) and " " in sentence]
    return len(finished) >= _LEAST_FORMAL_SENTENCES


def _opens_paragraph(before: str) -> bool:
    """Whether only the text's start or an empty line comes before."""
    if not before.strip("\ufeff \t\r\n"):
        return True
    gap = before[len(before.rstrip()) :]
    # One "\r\n" is two of the breaks, so it takes a third to be sure of an empty line.
    return gap.count("\n") > 1 or len(_LINE_BREAK.findall(gap)) > 2

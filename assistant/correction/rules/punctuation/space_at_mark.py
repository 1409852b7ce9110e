"""The rule for "late.We left"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.english.word_sets import words_named
from assistant.text.edit import Edit

_ENDINGS = (".", "!", "?")
_OPEN_A_SENTENCE = words_named("start-a-clause") | words_named("often-open-a-sentence")


class SpaceAtMark(SentenceRule):
    """A mark with a space before it, or with none after it.

    "late.We" could be a name in code. So it counts only among prose, and with an everyday word on either side.
    """

    name = "space-at-mark"
    kind = Kind.PUNCTUATION
    lesson = "A punctuation mark has a space after it, and none before it."
    examples = ("It was very [late.We>late. We] went home.", "By doing [this ,they>this, they] saved time.")
    counter_examples = (
        "Call [Math.Round] on the result.",
        "Open the [notes.txt] file.",
        "The columns are [name],age,city in that order.",
    )
    head_start = 1.0

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        before = token.beside(-1)
        after = token.beside(1)
        if token.text not in (",", ";", *_ENDINGS) or not before or not before.text.isalpha() or before.fix:
            return
        gap = token.sentence.passage.text[before.end : token.start]
        is_glued_to_next = after is not None and after.start == token.end
        if after and is_glued_to_next and gap in ("", " ") and _starts_next_part(token, before, after):
            yield Change(before, 3, [before.text, token.text, after.text])
        elif gap == " " and before.is_word and not is_glued_to_next and (token.text != "." or _ends_sentence(token)):
            yield Change(before, 2, [before.text, token.text])

    def edit(self, change: Change) -> Edit | None:
        word, mark, *following = change.new
        typed = change.first.sentence.passage.text[change.first.start : change.old[-1].end]
        return Edit(change.first.start, typed, " ".join([word + mark, *following]))


def _ends_sentence(stop: Token) -> bool:
    """That of "git commit . to save" does not."""
    following = stop.sentence.passage.text[stop.end : stop.end + len(" t")].strip()
    return stop.beside(1) is None and not following[:1].islower()


def _is_in_chain(before: Token, after: Token) -> bool:
    """Whether a further mark is glued on, as in the list "name,age,city"."""
    earlier = before.beside(-1)
    later = after.beside(1)
    beyond = after.beside(2)
    is_glued_before = earlier is not None and earlier.key == "," and earlier.end == before.start
    return is_glued_before or (
        later is not None and beyond is not None and later.key == "," and later.end == beyond.start
    )


def _starts_next_part(mark: Token, before: Token, after: Token) -> bool:
    """Whether the word that is glued to the mark is prose, and opens the next clause or sentence."""
    lexicon = mark.sentence.lexicon
    if after.fix or not after.text[0].isalpha():
        return False
    if mark.text != ".":
        are_letters = len(before.text) == 1 or (len(after.text) == 1 and after.text not in "aI")  # "x,y"
        return before.is_word and after.is_word and not are_letters and not _is_in_chain(before, after)
    earlier = before.beside(-1)
    later = after.beside(1)
    is_among_prose = (
        earlier is not None and earlier.is_word and later is not None and (later.is_word or later.key == ",")
    )
    are_everyday = lexicon.is_everyday(before.text) and lexicon.is_everyday(after.text)
    has_case_of_prose = before.text.islower() and len(before.text) > 1 and after.text.istitle()
    return is_among_prose and are_everyday and has_case_of_prose and after.key in _OPEN_A_SENTENCE

"""The search for the user's own texts that fit the caret: snippets, repeated lines, and terms of the dictionary."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from assistant.english.lexicon import Lexicon
from assistant.personal.lines import MOST_LINE_CHARACTERS
from assistant.personal.snippet_dates import with_dates
from assistant.personal.store import PersonalStore
from assistant.prediction.harm import HarmFilter
from assistant.text.edit import Edit
from assistant.text.sentences import LINE_BREAKS, last_line, sentence_starts_at
from assistant.text.terms import begun_terms
from assistant.text.words import WORD, begun_word, capitalise, find_words, fold

# With more than this to choose from, the typed letters do not say yet which is meant.
MOST_OWN_TEXTS = 3
# A snippet or a line is offered from this many of its first characters on.
LEAST_OPENING_CHARACTERS = 3
# They are counted after a first word that is as common as this, since "The" and "I" begin too many other texts.
COMMON_OPENING_FREQUENCY = 1e-3
# It is offered only while it would save a key.
LEAST_CHARACTERS_TO_ADD = 2
# A term that begins with an everyday word, and has no capital to tell it by, waits for so much of its second.
LEAST_LETTERS_OF_SECOND_WORD = 4

_MARKS_AFTER_A_WORD = tuple(".,:;!?")


class Origin(Enum):
    """Why a text is offered."""

    TRIGGER = auto()
    # The first letters of a snippet's text have been typed.
    SNIPPET = auto()
    LINE = auto()
    TERM = auto()


@dataclass(frozen=True)
class OwnText:
    """One of the user's texts, as the edit that puts it in the place of what has been typed for it."""

    edit: Edit
    origin: Origin

    def shifted(self, by: int) -> "OwnText":
        return OwnText(self.edit.shifted(by), self.origin)


class OwnTextFinder:
    """The finder of the texts to offer before any word. It asks no model, and each lookup takes an index."""

    def __init__(self, store: PersonalStore, lexicon: Lexicon, allows_insults: bool) -> None:
        self._store = store
        self._lexicon = lexicon
        self._allows_insults = allows_insults

    def find(self, before: str, after: str = "", earlier: str = "") -> list[OwnText]:
        """The texts that fit, best first. `earlier` is the text before `before`, where a paragraph is read alone."""
        if after[:1].isalnum():
            return []
        typed_texts = begun_terms(before)
        found = list(self._triggered(before, typed_texts)) or [
            *self._snippets(before, typed_texts),
            *self._lines(before, after, earlier),
            *self._terms(before, typed_texts),
        ]
        first_with_text: dict[str, OwnText] = {}
        for own_text in found:
            first_with_text.setdefault(own_text.edit.new, own_text)
        return list(first_with_text.values())[:MOST_OWN_TEXTS]

    def is_trigger_at(self, before: str, fix: Edit) -> bool:
        """Whether the fix would change a trigger that stands in the text, to anything but that snippet's text."""
        text = before[: fix.end]
        return any(each.edit.new != fix.new for each in self._triggered(text, begun_terms(text)))

    def _triggered(self, before: str, typed_texts: list[str]) -> Iterator[OwnText]:
        """A trigger is matched as it is written, or else with the capital that a sentence gives it: "Omw"."""
        snippets = self._store.snippets.triggered_by([fold(typed) for typed in typed_texts]) if typed_texts else []
        texts = {capitalise(each.trigger): capitalise(each.text) for each in snippets}
        texts |= {each.trigger: each.text for each in snippets}
        for typed in typed_texts:
            if typed in texts:
                yield _own_text(before, typed, with_dates(texts[typed], datetime.now()), Origin.TRIGGER)

    def _snippets(self, before: str, typed_texts: list[str]) -> Iterator[OwnText]:
        openings = {fold(typed): typed for typed in typed_texts if len(typed) >= LEAST_OPENING_CHARACTERS}
        for opening, texts in self._store.snippets.texts_starting(openings, MOST_OWN_TEXTS + 1).items():
            typed = openings[opening]
            # In the middle of a sentence, "kin" begins "kind of" and not "Kind regards".
            may_lack_capital = sentence_starts_at(before, len(before) - len(typed))
            for text in texts if len(texts) <= MOST_OWN_TEXTS else ():
                lacks_capital = typed[0].islower() and text[0].isupper()
                is_meant = self._is_begun_by(typed, text) and not self._may_be_only_a_word(typed, text)
                if is_meant and (may_lack_capital or not lacks_capital):
                    dated = with_dates(text, datetime.now())
                    yield _own_text(before, typed, _with_capital_of(typed, dated), Origin.SNIPPET)

    def _lines(self, before: str, after: str, earlier: str) -> Iterator[OwnText]:
        """A line that is known to follow the one above needs no typed letter."""
        typed = last_line(before[-MOST_LINE_CHARACTERS - 1 :]).lstrip()
        if len(typed) > MOST_LINE_CHARACTERS or after.lstrip(" ")[:1] not in LINE_BREAKS:
            return
        above = (earlier[-2 * MOST_LINE_CHARACTERS :] + before[-3 * MOST_LINE_CHARACTERS :]).removesuffix(typed)
        previous = last_line(above.rstrip())
        lines = self._store.lines.starting(fold(typed), previous, MOST_OWN_TEXTS) if previous else []
        if len(typed) >= LEAST_OPENING_CHARACTERS:
            begun = self._store.lines.starting(fold(typed), "", MOST_OWN_TEXTS)
            lines += [line for line in begun if self._is_begun_by(typed, line)]
        next_line, *_ = after.lstrip().splitlines() or [""]
        for line in lines:
            if _saves_a_key(typed, line) and line != next_line.rstrip() and not self._is_harmful(line):
                yield _own_text(before, typed, line, Origin.LINE)

    def _terms(self, before: str, typed_texts: list[str]) -> Iterator[OwnText]:
        """A term's first letters are completed by the predictor, as any word's. This takes over at "Jean-" or "k9"."""
        word = begun_word(before)
        prefixes = {fold(typed): typed for typed in typed_texts if typed != word and typed[1:] and typed[-1] != " "}
        for prefix, terms in self._store.dictionary.terms_starting(prefixes, MOST_OWN_TEXTS + 1).items():
            # A whole term may well be all that is meant: "C++" beside "C++20".
            is_unfinished = prefix not in map(fold, terms)
            for term in terms if is_unfinished and len(terms) <= MOST_OWN_TEXTS else ():
                if not self._reads_as_prose(before, prefixes[prefix], term):
                    yield _own_text(before, prefixes[prefix], term, Origin.TERM)

    def _reads_as_prose(self, before: str, typed: str, term: str) -> bool:
        """Whether ordinary text begins so as well: "no." beside "No.10", "the h" beside "The Hague"."""
        first_word = WORD.match(typed)
        if not first_word or not self._lexicon.is_everyday(fold(first_word[0])):
            return False
        rest = typed[first_word.end() :]
        if rest in _MARKS_AFTER_A_WORD:
            return True
        if not rest.startswith(" "):
            return False
        # A sentence's start explains the first capital, but no other.
        telling = typed[1:] if sentence_starts_at(before, len(before) - len(typed)) else typed
        has_its_capitals = not telling.islower() and term.startswith(typed)
        return not has_its_capitals and len(rest.lstrip()) < LEAST_LETTERS_OF_SECOND_WORD

    def _is_begun_by(self, typed: str, text: str) -> bool:
        """Whether so much of the text is typed that it may well be meant, and so little that it saves a key."""
        first_word = text.split(maxsplit=1)[0]
        least_typed = LEAST_OPENING_CHARACTERS
        if self._lexicon.frequency(fold(first_word)) >= COMMON_OPENING_FREQUENCY:
            least_typed += len(first_word)
        return len(typed) >= least_typed and _saves_a_key(typed, text)

    def _may_be_only_a_word(self, typed: str, text: str) -> bool:
        """Whether no more is typed than an everyday first word. A Tab after "Than" wants "Thank", and no paragraph."""
        first_word = WORD.match(text)
        return bool(first_word and len(typed.split()) == 1 and self._lexicon.is_everyday(fold(first_word[0])))

    def _is_harmful(self, line: str) -> bool:
        """Whether one of its words would not be suggested there."""
        if not self._allows_insults and self._lexicon.offensive.intersection(WORD.findall(fold(line))):
            return True
        harm_filter = HarmFilter(self._lexicon, self._allows_insults)
        return any(harm_filter.after(line[: word.start])(word.text) for word in find_words(line))


def _own_text(before: str, typed: str, text: str, origin: Origin) -> OwnText:
    return OwnText(Edit(len(before) - len(typed), typed, text), origin)


def _saves_a_key(typed: str, text: str) -> bool:
    return len(text) - len(typed) >= LEAST_CHARACTERS_TO_ADD


def _with_capital_of(typed: str, text: str) -> str:
    """A sentence's capital is kept, but not in an address such as "ann@example.com"."""
    is_plain_word = text.split(maxsplit=1)[0].rstrip(",").replace("'", "").isalpha()
    return capitalise(text) if typed[0].isupper() and is_plain_word else text

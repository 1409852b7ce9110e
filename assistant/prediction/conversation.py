"""The conversation: what a text answers, in the form that the models use."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import regex

from assistant.english.lexicon import Lexicon
from assistant.english.names import is_surely_right, others_names, own_names, without_slips
from assistant.protocol.surroundings import MOST_CHARACTERS_EACH_WAY, MOST_MESSAGE_CHARACTERS, Surroundings
from assistant.text.quoted_message import QuotedMessage, newest_message, quoted_text
from assistant.text.words import begun_word, first_words, last_words

# A first key may have to wait while the model reads this much. A mail keeps its start, and a chat its end.
MOST_CHARACTERS_FOR_MODEL = 320
# Each name costs time at each key, so a long list of them is cut: both that of the others, and the user's.
MOST_NAME_USES = 100
_REPLY_MARKS = regex.compile(r"\A(?:\s*(?:re|fwd?):)+\s*", regex.IGNORECASE)
# A line with no small letter is a time, a count or a heading.
_PROSE = regex.compile(r"\p{Ll}")


@dataclass(frozen=True)
class Conversation:
    """The message that is being answered, and the names around the caret. It is never stored or learned."""

    # The lines that the language model reads before the text at the caret: the message, and earlier paragraphs.
    opening: str = ""
    # They are completed, though the model may not have read them.
    names: tuple[str, ...] = ()
    # Those of them that are not corrected. The user's own may be misspelt, so they need something to vouch for them.
    right_names: tuple[str, ...] = ()

    @classmethod
    def of(cls, surroundings: Surroundings, lexicon: Lexicon) -> "Conversation":
        """A message that is quoted after the caret comes before those beside the field."""
        # A text that is as long as the limit may have been cut in a word.
        earlier = last_words(surroundings.earlier, MOST_CHARACTERS_EACH_WAY - 1)
        earlier = earlier.removesuffix(begun_word(earlier))  # The snapshot may have the rest of that word.
        later = first_words(surroundings.later, MOST_CHARACTERS_EACH_WAY - 1)
        messages = last_words(surroundings.messages, MOST_MESSAGE_CHARACTERS)
        quoted = quoted_text(later)
        mail = newest_message(quoted)
        subject = _REPLY_MARKS.sub("", surroundings.subject or mail.subject)
        body = _signed_start(mail) if mail.body else _last_lines(messages)
        paragraphs = _last_lines(earlier) if earlier.endswith("\n") else ""
        opening = "".join(f"{part}\n" for part in (subject, body, paragraphs) if part)

        newest_first = "\n".join((subject, *reversed(messages.splitlines()), quoted, quoted_text(earlier)))
        from_others = without_slips(_first_few(others_names(newest_first, lexicon)), lexicon) + mail.sender.split()
        from_user = _first_few(own_names("\n".join((*reversed(earlier.splitlines()), later)), lexicon))
        vouched_for = [name for name in from_user if is_surely_right(name, lexicon)]
        return cls(opening, _once_each(from_others + from_user), _once_each(from_others + vouched_for))

    def before(self, context: str) -> str:
        """The user's text as the language model reads it. The opening leaves its window as that text grows."""
        return self.opening + context


def _first_few(names: Iterable[str]) -> list[str]:
    return list(islice(names, MOST_NAME_USES))


def _once_each(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _signed_start(mail: QuotedMessage) -> str:
    """The mail's start, and then its sender's name, with which the reply may well begin."""
    start = first_words(mail.body, MOST_CHARACTERS_FOR_MODEL)
    is_signed = mail.sender in start.rpartition("\n")[2]
    return start if is_signed else f"{start}\n{mail.sender}"


def _last_lines(text: str) -> str:
    prose = "\n".join(line.strip() for line in text.splitlines() if _PROSE.search(line))
    return last_words(prose, MOST_CHARACTERS_FOR_MODEL)

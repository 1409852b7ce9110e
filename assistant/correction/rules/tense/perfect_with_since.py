"""The rule for "I live here since May"."""

from collections.abc import Iterator
from itertools import pairwise

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import SPLIT_TO_PERFECT
from assistant.correction.rules.sentence_rule import SentenceRule, key_before, other_forms
from assistant.english.word_forms import WordForm, in_form
from assistant.english.word_sets import FORMS_OF_BE, FORMS_OF_HAVE, SUBJECT_PRONOUNS, words_named

_START_A_TIME = words_named("periods-of-time") | words_named("numbers-above-one") | {"last", "yesterday", "childhood"}
_HAVE_OF_BE = {"am": "have", "are": "have", "is": "has"}


class PerfectWithSince(SentenceRule):
    """A present tense for something that has gone on since a time."""

    name = "perfect-with-since"
    kind = Kind.TENSE
    lesson = "What has gone on “since” a time takes the present perfect."
    examples = ("I [live>have lived] in this town since 2010.", "She [is>has been] ill since last Monday.")
    counter_examples = ("I [live] here, since it is cheap.", "It [is] two years since we met.")
    tags = (SPLIT_TO_PERFECT,)
    # The words after "since" are nearly proof by themselves.
    head_start = 2.5

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        lexicon = token.sentence.lexicon
        later = pairwise(token.sentence.keys[token.index :])
        if not any(key == "since" and (time in _START_A_TIME or time.isdecimal()) for key, time in later):
            return
        if token.key in _HAVE_OF_BE and token.key_at(-1) != "it":
            yield Change(token, 1, [_HAVE_OF_BE[token.key], "been"])
        elif token.key not in FORMS_OF_BE and key_before(token) in SUBJECT_PRONOUNS and token.key not in FORMS_OF_HAVE:
            have = "has" if in_form(token.key, WordForm.PLURAL_VERB, lexicon) else "have"
            for change in other_forms(token, WordForm.PAST_PARTICIPLE):
                yield Change(token, 1, [have, *change.new])

"""The rule for "I go yesterday"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import MERGE_TO_PAST
from assistant.correction.rules.sentence_rule import SentenceRule, other_forms
from assistant.english.word_forms import WordForm, in_form
from assistant.english.word_sets import words_named

_ENDS_A_CUE = words_named("periods-of-time") | {"yesterday"}
_MOST_CUE_TOKENS = 2
_NO_PERFECT = "With a time that is over, use the simple past and no “have”."


class PastTense(SentenceRule):
    """A present or a perfect in a sentence that names a time which is over. The guard demands that cue."""

    name = "past-tense"
    kind = Kind.TENSE
    lesson = "The sentence tells of a time that is over, so the verb is in the past."
    examples = ("Yesterday I [go>went] to the cinema with my friends.", "I [have seen>saw] him two days ago.")
    counter_examples = ("Every day I [go] to the cinema.", "I [think] that he left yesterday.")
    tags = (WordForm.PAST, MERGE_TO_PAST)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        participle = token.key_at(1)
        if token.index <= _MOST_CUE_TOKENS and token.key_at(-1) in _ENDS_A_CUE:
            return  # The time itself is the subject: "Last night is a blur."
        if tag == WordForm.PAST:
            yield from other_forms(token, WordForm.PAST)
        elif token.key in ("have", "has") and participle == "been":
            yield Change(token, 2, ["was" if token.key == "has" or token.key_at(-1) == "i" else "were"], _NO_PERFECT)
        elif token.key in ("have", "has") and participle.isalpha():
            for past in in_form(participle, WordForm.PAST, token.sentence.lexicon) or [participle]:
                yield Change(token, 2, [past], _NO_PERFECT)

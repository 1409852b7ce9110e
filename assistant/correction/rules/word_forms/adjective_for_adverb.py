"""The rule for "she sings beautiful"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.rules.sentence_rule import SentenceRule, other_forms
from assistant.english.word_forms import WordForm

# With "ly", each of these means something else.
_ADVERBS_AS_THEY_ARE = ("hard", "late", "near", "short", "most", "just", "fair", "bare", "like", "present")


class AdjectiveForAdverb(SentenceRule):
    """An adjective that describes a verb or another adjective."""

    name = "adjective-for-adverb"
    kind = Kind.WORD_FORM
    lesson = "A word that says how, or how much, is an adverb."
    examples = ("Please read the instructions [careful>carefully].", "She speaks English very [good>well].")
    counter_examples = ("The soup smells [good].", "He works [hard] every day.")
    tags = (WordForm.ADVERB,)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        if token.key not in _ADVERBS_AS_THEY_ARE:
            yield from other_forms(token, WordForm.ADVERB)

"""The rule for "I am agree"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, deletion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import DROP
from assistant.correction.rules.sentence_rule import SentenceRule, quoted
from assistant.english.inflection import possible_lemmas
from assistant.english.word_forms import WordForm, in_form
from assistant.english.word_sets import FORMS_OF_BE, MID_POSITION_ADVERBS, words_named

_INTRANSITIVE_VERBS = words_named("verbs-with-no-passive")


class ExtraBe(SentenceRule):
    """A form of "be" before a verb that needs none. Before a participle it makes a passive, and so it stays."""

    name = "extra-be"
    kind = Kind.STRUCTURE
    lesson = "This verb stands by itself, with no form of “be”."
    examples = ("It [is depends>depends] on the weather.", "The accident [was happened>happened] last night.")
    counter_examples = ("He [was] attacked last night.", "I [am] working today.")
    tags = (DROP,)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        if token.key not in FORMS_OF_BE or not token.index:
            return
        lexicon = token.sentence.lexicon
        verb = token.key_at(2) if token.key_at(1) in MID_POSITION_ADVERBS else token.key_at(1)
        lemmas = possible_lemmas(verb, lexicon)
        if not any(verb in in_form(lemma, WordForm.PAST_PARTICIPLE, lexicon) for lemma in lemmas):
            if not verb.endswith("ing") and token.key_at(1) != "not" and token.key not in ("was", "were"):
                yield deletion(token)
        elif not lemmas.isdisjoint(_INTRANSITIVE_VERBS):
            yield deletion(token, f"{quoted(verb)} has no passive, so it takes no “{token.key}”.")

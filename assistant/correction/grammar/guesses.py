"""Settles between the grammar check's fixes and the guesses that rules have made from a word's neighbours alone."""

from collections.abc import Sequence

from assistant.correction.fix import SENTENCE_KINDS, Fix, Kind, with_others_between
from assistant.correction.grammar.sentence import Sentence

# A fix overrules a guess with at most so many tokens between them.
_REACH_TOKENS = 1
# A subject and its verb may each be changed to suit the other, so fixes of these kinds reach further.
_KINDS_OF_AGREEMENT = (Kind.NUMBER, Kind.AGREEMENT)
_AGREEMENT_REACH_TOKENS = 6


def with_guesses(sentence: Sentence, guesses: Sequence[Fix]) -> list[Fix]:
    """Returns the sentence's fixes, with the guesses that they do not overrule.

    A guess that the check has made too stays, with the check's lesson. One near another fix gives way, since that may
    repair the same error: "an engineer" overrules "engineering" in "He is engineer".
    """
    guess_by_edit = {guess.edit: guess for guess in guesses}
    fixes = []
    for fix in sentence.fixes:
        guess = guess_by_edit.get(fix.edit)
        fixes.append(guess.credited_to(guess.rule, fix.lesson) if guess else fix)
    rivals = [fix for fix in fixes if fix.kind in SENTENCE_KINDS]
    unopposed = [guess for guess in guesses if not any(_overrules(fix, guess, sentence) for fix in rivals)]
    return with_others_between(fixes, unopposed)


def _overrules(fix: Fix, guess: Fix, sentence: Sentence) -> bool:
    reach = _AGREEMENT_REACH_TOKENS if fix.kind in _KINDS_OF_AGREEMENT else _REACH_TOKENS
    return sentence.tokens_between(fix.edit, guess.edit) <= reach

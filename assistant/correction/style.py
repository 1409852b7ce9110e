"""The last stage of correction, which runs the style rules on each word and on the fix that it has so far."""

from assistant.correction.fix import Fix, Kind
from assistant.correction.guard.verdicts import judge_respelling, proposed_by_rule
from assistant.correction.rules.order import STYLE_RULES
from assistant.correction.rules.rule import StyleContext, StyleRule
from assistant.correction.word_in_context import WordInContext


def apply_style(word: WordInContext, fix: Fix | None, context: StyleContext) -> Fix | None:
    """Returns the word's fix in the writer's style or, where it has none, a fix of its style alone.

    In "It rained. teh end" the search finds "the", and a style rule makes that "The". In "It rained. the end" the
    search finds nothing, and the same rule makes the fix itself.
    """
    for rule in STYLE_RULES:
        fix = rule.restyle(fix, word, context) if fix else _own_fix(rule, word, context)
    return fix


def _own_fix(rule: StyleRule, word: WordInContext, context: StyleContext) -> Fix | None:
    edit = rule.edit(word, context)
    if edit is None:
        return None
    changes_letters = rule.kind is Kind.SPELLING
    fix = judge_respelling(word, edit) if changes_letters else proposed_by_rule(edit, rule.kind)
    return fix.credited_to(rule.name, rule.lesson_for(edit))

"""A snapshot of what correction does with a long text that needs none, clean.txt. It shows what a change did.

fixes.txt has every fix of single words with the `instant` model, the refused ones too. proposals.txt has every
proposal of their rules, before any model. Neither depends on int8 arithmetic, which differs between processors.

After a change that is meant, rewrite both files and read their diff:

    python -m tests.correction.snapshot
"""

from collections import defaultdict
from pathlib import Path

from assistant.correction.fix import WORD_KINDS, CorrectionOptions
from assistant.correction.passages import find_passages
from assistant.correction.rules.order import all_rules
from assistant.correction.rules.spelling.base import NearWordRule

FOLDER = Path(__file__).parent
CLEAN_TEXT = (FOLDER / "clean.txt").read_text(encoding="utf-8")
FIXES_FILE = FOLDER / "fixes.txt"
PROPOSALS_FILE = FOLDER / "proposals.txt"
WORDS_SHOWN_ON_EACH_SIDE = 2
OPTIONS = CorrectionOptions(kinds=WORD_KINDS)


def list_fixes(corrector):
    """Returns each fix in the text's order, in its place and with its rule, verdict and reason."""
    lines = []
    for _, fixes in corrector.judge_passages(CLEAN_TEXT):
        for fix in fixes:
            lines.append(f"{fix.verdict} by {fix.rule}: {_in_place(fix.edit, fix.edit.new)}")
            lines.append(f"    {fix.reason}")
    return _as_file(lines)


def list_proposals(corrector):
    """Returns the proposals, rule by rule. The speller offers the same words everywhere, so those are listed once."""
    ignore_place = {rule.name for rule in all_rules() if isinstance(rule, NearWordRule)}
    entries_by_rule = defaultdict(list)
    for passage in find_passages(CLEAN_TEXT):
        for word in passage.words_in_context():
            by_rule = defaultdict(list)
            for proposal in corrector.proposers.examine(word).proposals:
                by_rule[proposal.rule].append(proposal.edit)
            for rule, edits in by_rule.items():
                replacements = "|".join(edit.new for edit in edits)
                if rule in ignore_place:
                    entries_by_rule[rule].append(f"[{word.text}>{replacements}]")
                else:
                    entries_by_rule[rule].append(_in_place(edits[0], replacements))
    lines = []
    for rule, entries in sorted(entries_by_rule.items()):
        lines += [f"{rule}: {entry}" for entry in dict.fromkeys(entries)]
    return _as_file(lines)


def _in_place(edit, replacements):
    """Returns the edit among the words around it on its line: "letter [form>from] the"."""
    before = CLEAN_TEXT[: edit.start].rpartition("\n")[-1]
    after = CLEAN_TEXT[edit.end :].partition("\n")[0]
    # The piece that touches the edit is punctuation or empty, and does not count as a word.
    pieces = WORDS_SHOWN_ON_EACH_SIDE + 1
    before = " ".join(before.split(" ")[-pieces:])
    after = " ".join(after.split(" ")[:pieces])
    return f"{before}[{edit.old}>{replacements}]{after}"


def _as_file(lines):
    return "".join(f"{line}\n" for line in lines)

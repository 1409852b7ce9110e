"""The command `typing-assistant correct`, which fixes a file, standard input, or each text of some JSON lines."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.cli.model_loading import load_chosen_models, with_chosen_corrector
from assistant.cli.progress import progress_bar
from assistant.cli.streams import JsonRequest, read_encoded, serve_json_lines
from assistant.correction.fix import Fix, Verdict, with_fixes_made
from assistant.errors import UserError
from assistant.service.model_set import ModelSet
from assistant.storage.encodings import Encoding

DIFF_CONTEXT_LINES = 3


def run(options: Namespace) -> int:
    """Runs the command, and returns its exit status."""
    if options.jsonl:
        return _correct_json_lines(options)
    return _correct_file(options)


def _correct_json_lines(options: Namespace) -> int:
    if options.file not in (None, "-") or options.diff:
        raise UserError("With --jsonl the texts come from standard input, so give no FILE and no --diff.")
    models = _load_models(options)

    def answer(request: JsonRequest) -> dict[str, object]:
        typed = request.text("typed")
        fixes = _wanted(models.thorough_fixes(typed), options)
        return {
            "corrected": with_fixes_made(typed, fixes),
            "edits": [_as_json(fix) for fix in fixes],
        }

    return serve_json_lines(answer)


def _correct_file(options: Namespace) -> int:
    text, encoding = read_encoded(options.file)
    models = _load_models(options)
    with progress_bar("Correcting", len(text)) as bar:
        fixes = _wanted(models.thorough_fixes(text, progress=lambda done: bar.update(done - bar.n)), options)
    corrected = with_fixes_made(text, [fix for fix in fixes if encoding.can_hold(fix.edit.new)])
    # A terminal shows UTF-8 whatever the file has, and no program takes a patch in UTF-16.
    if sys.stdout.isatty() or (options.diff and encoding.is_utf16):
        encoding = Encoding()
    new = encoding.encode(corrected)
    if options.diff:
        sys.stdout.buffer.writelines(_diff(options.file or "-", encoding.encode(text), new))
    else:
        sys.stdout.buffer.write(new)
    return 0


def _load_models(options: Namespace) -> ModelSet:
    """The grammar check has no sure fix, so `--sure` spends no time on it."""
    models = with_chosen_corrector(load_chosen_models(options))
    return models.without_grammar_check() if options.sure else models


def _wanted(fixes: list[Fix], options: Namespace) -> list[Fix]:
    if options.sure:
        return [fix for fix in fixes if fix.verdict is Verdict.APPLY]
    return fixes


def _as_json(fix: Fix) -> dict[str, object]:
    return {
        "start": fix.edit.start,
        "end": fix.edit.end,
        "replacement": fix.edit.new,
        "kind": fix.kind,
        "rule": fix.rule,
        "confidence": round(fix.confidence, 4),
        "verdict": fix.verdict,
        "reason": fix.reason,
    }


@dataclass
class _Hunk:
    """A run of lines that a diff shows together, counted from 0 and without `end`."""

    start: int
    end: int


def _diff(name: str, old: bytes, new: bytes) -> Iterator[bytes]:
    """Yields a unified diff. No fix adds or drops a line, so lines pair up with none of difflib's quadratic search."""
    line_pairs = list(zip(io.BytesIO(old), io.BytesIO(new), strict=True))
    hunks = _hunks(line_pairs)
    if hunks:
        label = name if name.isprintable() else ascii(name)
        yield f"--- {label}\t(typed)\n+++ {label}\t(corrected)\n".encode()
    for hunk in hunks:
        lines = f"{hunk.start + 1},{hunk.end - hunk.start}"
        yield f"@@ -{lines} +{lines} @@\n".encode()
        for before, after in line_pairs[hunk.start : hunk.end]:
            if before == after:
                yield _diff_line(b" ", before)
            else:
                yield _diff_line(b"-", before)
                yield _diff_line(b"+", after)


def _hunks(line_pairs: Sequence[tuple[bytes, bytes]]) -> list[_Hunk]:
    """Returns the changed lines with their context. Runs that touch are joined."""
    hunks: list[_Hunk] = []
    for index, (before, after) in enumerate(line_pairs):
        if before == after:
            continue
        start = max(0, index - DIFF_CONTEXT_LINES)
        end = min(len(line_pairs), index + DIFF_CONTEXT_LINES + 1)
        if hunks and start <= hunks[-1].end:
            hunks[-1].end = end
        else:
            hunks.append(_Hunk(start, end))
    return hunks


def _diff_line(sign: bytes, line: bytes) -> bytes:
    if line.endswith(b"\n"):
        return sign + line
    return sign + line + b"\n\\ No newline at end of file\n"

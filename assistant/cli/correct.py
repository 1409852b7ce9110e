"""typing-assistant correct"""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from assistant.cli.parts import chosen_parts, model_progress, progress_bar
from assistant.cli.streams import Request, read_encoded, serve
from assistant.correction.fix import Fix, Verdict
from assistant.errors import UserError
from assistant.lm.loading import load_rewriter
from assistant.service.model_set import ModelSet
from assistant.storage.encodings import Encoding
from assistant.text.edit import apply_edits

DIFF_CONTEXT = 3


def run(options: Namespace) -> int:
    def wanted(fixes: list[Fix]) -> list[Fix]:
        return [fix for fix in fixes if fix.verdict is Verdict.APPLY or not options.sure]

    if options.jsonl:
        if options.file not in (None, "-") or options.diff:
            raise UserError("With --jsonl the texts come from standard input, so give no FILE and no --diff.")
        parts = _with_corrector(chosen_parts(options))

        def answer(request: Request) -> dict[str, object]:
            typed = request.text("typed")
            fixes = wanted(parts.thorough_fixes(typed))
            return {
                "corrected": apply_edits(typed, [fix.edit for fix in fixes]),
                "edits": list(map(_as_json, fixes)),
            }

        return serve(answer)

    text, encoding = read_encoded(options.file)
    parts = _with_corrector(chosen_parts(options))
    with progress_bar("Correcting", len(text)) as bar:
        fixes = wanted(parts.thorough_fixes(text, progress=lambda done: bar.update(done - bar.n)))
    corrected = apply_edits(text, [fix.edit for fix in fixes if encoding.can_hold(fix.edit.new)])
    # A terminal shows UTF-8 whatever the file has, and no program takes a patch in UTF-16.
    if sys.stdout.isatty() or (options.diff and encoding.is_utf16):
        encoding = Encoding()
    old, new = encoding.encode(text), encoding.encode(corrected)
    sys.stdout.buffer.writelines(_diff(options.file or "-", old, new) if options.diff else [new])
    return 0


def _with_corrector(parts: ModelSet) -> ModelSet:
    if (name := parts.settings.corrector).lower() == "none":
        return parts
    with model_progress(name) as report:
        return replace(parts, rewrite=load_rewriter(name, report).rewrite)


def _as_json(fix: Fix) -> dict[str, object]:
    return {
        "start": fix.edit.start,
        "end": fix.edit.end,
        "replacement": fix.edit.new,
        "kind": fix.kind,
        "confidence": round(fix.confidence, 4),
        "verdict": fix.verdict,
        "reason": fix.reason,
    }


def _diff(name: str, old: bytes, new: bytes) -> Iterator[bytes]:
    """A unified diff. No fix adds or drops a line, so lines pair up with none of difflib's quadratic search."""
    pairs = list(zip(io.BytesIO(old), io.BytesIO(new), strict=True))
    hunks: list[list[int]] = []
    for index in (index for index, (before, after) in enumerate(pairs) if before != after):
        start, end = max(0, index - DIFF_CONTEXT), min(len(pairs), index + DIFF_CONTEXT + 1)
        if hunks and start <= hunks[-1][1]:
            hunks[-1][1] = end
        else:
            hunks.append([start, end])
    if hunks:
        label = name if name.isprintable() else ascii(name)
        yield f"--- {label}\t(typed)\n+++ {label}\t(corrected)\n".encode()
    for start, end in hunks:
        yield f"@@ -{start + 1},{end - start} +{start + 1},{end - start} @@\n".encode()
        for before, after in pairs[start:end]:
            for line in [b" " + before] if before == after else [b"-" + before, b"+" + after]:
                yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"

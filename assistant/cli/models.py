"""typing-assistant models"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any

from assistant.cli.parts import model_progress, progress_bar
from assistant.cli.streams import Request, read_pieces, send, serve
from assistant.errors import UserError
from assistant.lm.catalogue import catalogue, remove_model
from assistant.lm.neural.prepare import prepare
from assistant.lm.neural.store import StoredModel
from assistant.lm.ngram.builder import build_counts
from assistant.lm.ngram.names import corpus_path, is_ngram
from assistant.settings.file import load_settings


def run(options: Namespace) -> int:
    if options.jsonl and options.action is None:
        return serve(_answer)
    if options.action == "build":
        _build(options.name, options.files, options.order)
    elif options.files:
        raise UserError("Only `models build` takes files.")
    answer = _act(
        options.action if options.action in ("download", "remove") else "list",
        options.corrector or options.name,
        bool(options.corrector),
    )
    if options.jsonl:
        send(answer)
        return 0
    for model, entry in zip(answer["models"], catalogue(), strict=False):
        print(f"{'*' if model['chosen'] else ' '} {entry.name:9} {entry.state:17} {entry.source}")
    return 0


def _build(name: str | None, files: list[str], order: int) -> None:
    if name is None or not files:
        raise UserError("Give a name for the model and the files of its corpus: models build NAME FILE…")
    path = corpus_path(name)
    with progress_bar("Reading", sum(Path(file).stat().st_size for file in files if Path(file).is_file())) as bar:

        def pieces() -> Iterator[str]:
            for piece in chain.from_iterable(map(read_pieces, files)):
                bar.update(len(piece))
                yield piece
            bar.set_description("Counting")

        kept = build_counts(pieces(), path, order)
    print(f"Kept {kept:,} n-grams.", file=sys.stderr)


def _answer(request: Request) -> dict[str, Any]:
    action, name = (request.text(field) if field in request.fields else None for field in ("action", "name"))
    return _act(action or "list", name)


def _act(action: str, name: str | None, is_corrector: bool = False) -> dict[str, Any]:
    chosen = load_settings().model
    if action == "download":
        name = chosen if name is None else name
        if not is_ngram(name):
            with model_progress(name) as report:
                prepare(StoredModel.corrector(name) if is_corrector else StoredModel.named(name), report)
    elif action == "remove":
        remove_model(name)
    elif action != "list":
        raise UserError(f"There is no action {action!r}. Choose list, download or remove.")
    return {"models": [asdict(entry) | {"chosen": chosen.lower() == entry.name.lower()} for entry in catalogue()]}

"""typing-assistant models"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from assistant.cli.parts import model_progress, progress_bar
from assistant.cli.streams import Request, read_pieces, send, serve
from assistant.errors import UserError
from assistant.language.neural.prepare import prepare
from assistant.language.neural.store import INSTANT, StoredModel, stored_models
from assistant.language.ngram.builder import build_counts
from assistant.language.ngram.names import corpus_names, corpus_path, is_ngram
from assistant.storage.settings_file import load_settings


def run(options: Namespace) -> int:
    if options.jsonl and options.action is None:
        return serve(_answer)
    if options.action == "build":
        _build(options.name, options.files, options.order)
    elif options.files:
        raise UserError("Only `models build` takes files.")
    answer = _act(options.action if options.action in ("download", "remove") else "list", options.name)
    if options.jsonl:
        send(answer)
        return 0
    for model in answer["models"]:
        state = "not downloaded" if not model["bytes"] else "ready" if model["ready"] else "unfinished"
        size = f", {model['bytes'] / 1e6:.0f} MB" if model["bytes"] else ""
        state = "built in" if model["name"] == INSTANT else state + size
        print(f"{'*' if model['chosen'] else ' '} {model['name']:9} {state:17} {model['source']}")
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


def _act(action: str, name: str | None) -> dict[str, Any]:
    chosen = load_settings().model
    if action == "download":
        name = chosen if name is None else name
        if not is_ngram(name):
            with model_progress(name) as report:
                prepare(StoredModel.named(name), report)
    elif action == "remove" and name and name.lower() in corpus_names():
        corpus_path(name).unlink()
    elif action == "remove":
        if name is None or name.lower() == INSTANT:
            raise UserError("Name a downloaded model to remove, such as fast. The instant model is built in.")
        # The folder that a model came from may be gone by now.
        stored = [model for model in stored_models() if model.source == name]
        (stored[0] if stored else StoredModel.named(name)).remove()
    elif action != "list":
        raise UserError(f"There is no action {action!r}. Choose list, download or remove.")
    models = [{"name": INSTANT, "source": "word counts from symspellpy", "ready": True, "bytes": 0}]
    models += [{"name": m.name, "source": m.source, "ready": m.is_ready(), "bytes": m.size()} for m in stored_models()]
    models += [
        {"name": n, "source": "n-grams of a corpus", "ready": True, "bytes": corpus_path(n).stat().st_size}
        for n in corpus_names()
    ]
    return {"models": [model | {"chosen": chosen.lower() == str(model["name"]).lower()} for model in models]}

"""The child process that downloads and exports a model. It reports in JSON lines on standard output."""

import json
import os
import shutil
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict
from importlib import import_module

from filelock import FileLock

from assistant.errors import UserError
from assistant.host import wait_until_stdin_closes
from assistant.lm.neural.download import obtain
from assistant.lm.neural.prepare import Progress
from assistant.lm.neural.store import StoredModel


def build(model: StoredModel, report: Callable[[Progress], None]) -> None:
    model.home.mkdir(parents=True, exist_ok=True)
    report(Progress("Preparing"))
    with FileLock(model.home / "lock"):
        if model.is_intact():
            return
        source = obtain(model, report)
        report(Progress("Converting"))
        # Importing it takes seconds, so only now.
        export = import_module(f"assistant.lm.{'rewriter' if model.is_corrector else 'neural'}.export").export

        # The export takes its real name last, in one step, so one that is cut off is never found.
        draft = model.home / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            export(source, draft)
            for path in draft.iterdir():
                with path.open("rb+") as file:
                    os.fsync(file.fileno())
            model.write_manifest(draft)
            shutil.rmtree(model.exported, ignore_errors=True)
            draft.rename(model.exported)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _end_with_parent() -> None:
    wait_until_stdin_closes()
    os._exit(1)


def main() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    reports, sys.stdout = sys.stdout, sys.stderr

    def send(message: object) -> None:
        print(json.dumps(message), file=reports, flush=True)

    model = StoredModel(sys.argv[1], sys.argv[2] == "True")
    try:
        build(model, lambda progress: send(asdict(progress)))
    except UserError as error:
        send({"error": str(error)})
    except Exception as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        send({"error": f"Cannot prepare the model {model.name} in {model.home}: {cause}"})


if __name__ == "__main__":
    main()

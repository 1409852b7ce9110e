"""The child process that downloads and exports a model.

Its arguments are the model's source and the name of its role. It reports in JSON lines on standard output: each is
a `Progress`, or {"error": message}.
"""

import json
import os
import shutil
import sys
import threading
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock

from assistant.errors import UserError
from assistant.host import wait_until_stdin_closes
from assistant.lm.architectures.architecture import Architecture, Checkpoint
from assistant.lm.architectures.supported import architecture_of
from assistant.lm.reference import ModelRole, checkpoint_from_source
from assistant.lm.store.download import obtain_checkpoint
from assistant.lm.store.prepare import Progress, ReportProgress
from assistant.lm.store.stored_model import StoredModel


def download_and_export(model: StoredModel, report: ReportProgress) -> None:
    model.home.mkdir(parents=True, exist_ok=True)
    report(Progress("Preparing"))
    with FileLock(model.home / "lock"):
        if model.is_intact():  # Another process has done it while we waited for the lock.
            return
        folder = obtain_checkpoint(model, report)
        report(Progress("Converting"))
        _export(model, architecture_of(Checkpoint(model.reference, folder)), folder)


def _export(model: StoredModel, architecture: Architecture, source: Path) -> None:
    """The export takes its real name last, in one step, so one that is cut off is never found."""
    draft = model.home / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        architecture.export(source, draft)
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
    # What a library prints must not get among the reports.
    reports = sys.stdout
    sys.stdout = sys.stderr

    def send(message: object) -> None:
        print(json.dumps(message), file=reports, flush=True)

    _, source, role = sys.argv
    model = StoredModel(checkpoint_from_source(source, ModelRole[role]))
    try:
        download_and_export(model, lambda progress: send(asdict(progress)))
    except UserError as error:
        send({"error": str(error)})
    except Exception as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        send({"error": f"Cannot prepare the model {model.name} in {model.home}: {cause}"})


if __name__ == "__main__":
    main()

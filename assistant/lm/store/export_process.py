"""The child process that downloads and exports a model.

Its arguments are the model's source, and the names of its role and its adapter. It reports in JSON lines on standard
output: each is a `Progress`, {"error": message}, or {}, which only gives the parent a moment to cancel.
"""

import _thread
import contextlib
import json
import os
import shutil
import sys
import threading
import time
from dataclasses import asdict

from filelock import BaseFileLock, FileLock

from assistant.errors import UserError
from assistant.host import wait_until_stdin_closes
from assistant.lm.architectures.architecture import Checkpoint
from assistant.lm.architectures.supported import architecture_of
from assistant.lm.reference import ModelRole, checkpoint_from_source
from assistant.lm.store.download import obtain_checkpoint
from assistant.lm.store.prepare import Progress, ReportProgress
from assistant.lm.store.stored_model import StoredModel

_HEARTBEAT_INTERVAL_S = 0.5
# How long the main thread has to close and delete its files once the parent has gone.
_UNWIND_TIMEOUT_S = 0.5


def download_and_export(model: StoredModel, lock: BaseFileLock, report: ReportProgress) -> None:
    model.home.mkdir(parents=True, exist_ok=True)
    report(Progress("Preparing"))
    with lock:
        model.remove_unfinished()
        if model.is_intact():  # Another process has done it while we waited for the lock.
            return
        folder = obtain_checkpoint(model, report)
        report(Progress("Converting"))
        _export(model, Checkpoint(model.reference, folder))


def _export(model: StoredModel, checkpoint: Checkpoint) -> None:
    """The export takes its real name last, in one step, so one that is cut off is never found."""
    draft = model.draft
    draft.mkdir()
    try:
        architecture_of(checkpoint).export(checkpoint, draft)
        for path in draft.iterdir():
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        model.write_manifest(draft)
        shutil.rmtree(model.exported, ignore_errors=True)
        draft.rename(model.exported)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _end_with_parent(model: StoredModel, lock: BaseFileLock) -> None:
    wait_until_stdin_closes()
    # Windows deletes no file that is open, so the main thread goes first. It may be stuck in a call, though.
    _thread.interrupt_main()
    time.sleep(_UNWIND_TIMEOUT_S)
    if lock.is_locked:  # Otherwise the files are those of another process.
        model.remove_unfinished()
    os._exit(1)


def main() -> None:
    # What a library prints must not get among the reports.
    reports = sys.stdout.fileno()
    sys.stdout = sys.stderr

    def send(message: object) -> None:
        """One unbuffered write keeps the lines of two threads apart."""
        with contextlib.suppress(OSError):  # The parent has gone, and `_end_with_parent` sees to that.
            os.write(reports, f"{json.dumps(message)}\n".encode())

    def beat() -> None:
        while True:
            time.sleep(_HEARTBEAT_INTERVAL_S)
            send({})

    _, source, role, adapter = sys.argv
    model = StoredModel(checkpoint_from_source(source, ModelRole[role], adapter))
    lock = FileLock(model.home / "lock", thread_local=False)
    threading.Thread(target=_end_with_parent, args=(model, lock), daemon=True).start()
    threading.Thread(target=beat, daemon=True).start()
    try:
        download_and_export(model, lock, lambda progress: send(asdict(progress)))
    except KeyboardInterrupt:
        sys.exit(1)
    except UserError as error:
        send({"error": str(error)})
    except Exception as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        send({"error": f"Cannot prepare the model {model.name} in {model.home}: {cause}"})


if __name__ == "__main__":
    main()

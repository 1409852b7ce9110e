"""The parent's side of the export process, which downloads and exports a model so that torch never enters this one."""

import json
import os
import subprocess
from collections.abc import Callable
from dataclasses import dataclass

from assistant.debug import log, timed
from assistant.errors import UserError
from assistant.lm.store.stored_model import StoredModel
from assistant.program import module_command

_EXPORT_PROCESS = "assistant.lm.store.export_process"
# The hub is told which files we want and nothing else, and the libraries print no progress of their own.
_EXPORT_ENVIRONMENT = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_UPDATE_CHECK": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    # Xet is a second client, with its own retries, errors and progress, and it writes logs outside our folders.
    "HF_HUB_DISABLE_XET": "1",
}


@dataclass(frozen=True)
class Progress:
    """How far a model's download and export have come."""

    # The words that go before "the model", such as "Downloading".
    stage: str
    # Both count bytes, and are 0 in a stage whose length is not known.
    done: int = 0
    total: int = 0


ReportProgress = Callable[[Progress], None]


def ignore_progress(progress: Progress) -> None:
    """The `ReportProgress` of a caller that shows none."""


def _never_cancelled() -> None:
    """The `check_cancelled` of a caller that only ends with its process."""


def prepare(model: StoredModel, report: ReportProgress, check_cancelled: Callable[[], None] = _never_cancelled) -> None:
    """Returns once the model is ready, and builds a damaged one again.

    The export process ends when this one does, or when `report` or `check_cancelled` raises an exception. The latter
    is called about twice a second, even while the network is silent.
    """
    if model.is_intact():
        model.remove_unfinished()
        return
    with timed("The download and export"):
        status = _run_export_process(model, report, check_cancelled)
    if not model.is_intact():
        log.debug("The export process ended with status %s and left no export", status)
        raise UserError(
            f"Preparing the model {model.name} was cut off (status {status}), "
            "perhaps for lack of memory. Nothing is lost: try again."
        )


def _run_export_process(model: StoredModel, report: ReportProgress, check_cancelled: Callable[[], None]) -> int:
    """Returns its exit status."""
    with subprocess.Popen(
        [*module_command(_EXPORT_PROCESS), model.source, model.reference.role.name, model.reference.adapter],
        env=os.environ | _EXPORT_ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        assert process.stdout
        for line in process.stdout:
            message = json.loads(line)
            if "error" in message:
                raise UserError(message["error"])
            check_cancelled()
            if message:
                report(Progress(**message))
    return process.returncode

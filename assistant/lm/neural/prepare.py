"""Has a child process download and export a model, so that torch never enters this one."""

import json
import os
import subprocess
from collections.abc import Callable
from dataclasses import dataclass

from assistant.errors import UserError
from assistant.lm.neural.store import StoredModel
from assistant.program import module_command

# The hub hears which files we want and nothing else, and the libraries keep their chatter to themselves.
_CHILD_ENVIRONMENT = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_UPDATE_CHECK": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
}


@dataclass(frozen=True)
class Progress:
    """`done` and `total` count bytes, and are 0 in a stage whose length is not known."""

    stage: str
    done: int = 0
    total: int = 0


def prepare(model: StoredModel, report: Callable[[Progress], None]) -> None:
    """Returns once the model is ready, and builds a damaged one again. The child ends when this process does."""
    if model.is_intact():
        return
    with subprocess.Popen(
        [*module_command("assistant.lm.neural.child"), model.source, str(model.is_corrector)],
        env=os.environ | _CHILD_ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as child:
        assert child.stdout
        for line in child.stdout:
            message = json.loads(line)
            if "error" in message:
                raise UserError(message["error"])
            report(Progress(**message))
    if not model.is_intact():
        raise UserError(
            f"Preparing the model {model.name} was cut off (status {child.returncode}), "
            "perhaps for lack of memory. Nothing is lost: try again."
        )

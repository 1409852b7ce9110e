"""What each architecture's file provides, and the checkpoint that it is asked about."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.errors import UserError
from assistant.lm.reference import CheckpointReference, ModelRole, adapter_file

CONFIG_FILE = "config.json"
TOKENIZER_FILE = "tokenizer.json"


@dataclass(frozen=True)
class Checkpoint:
    """A model's files as transformers saves them. The weights may not have been downloaded yet."""

    reference: CheckpointReference
    folder: Path

    @property
    def source(self) -> str:
        """What a message calls it."""
        return self.reference.source

    @property
    def adapter(self) -> Path | None:
        """The file of the adapter that an export must merge into the weights, if there is one."""
        return adapter_file(self.reference)

    def config(self) -> Any:
        return self._read_json(CONFIG_FILE)

    def tokenizer(self) -> Any:
        return self._read_json(TOKENIZER_FILE)

    def _read_json(self, name: str) -> Any:
        try:
            return json.loads((self.folder / name).read_bytes())
        except (FileNotFoundError, ValueError):
            raise UserError(f"{self.source} is not a model: it has no readable {name}.") from None


@dataclass(frozen=True)
class Architecture:
    """A family of checkpoints that one function can export.

    Importing torch and transformers takes seconds. So an architecture's file imports them inside the functions that
    export, and a checkpoint is refused without that wait.
    """

    role: ModelRole
    # The values of `model_type` in config.json that it takes. Messages call it by the first.
    model_types: tuple[str, ...]
    # The module with transformers' model. It is imported by name at run time, so a bundle has to be told of it.
    transformers_module: str
    # Raises a UserError for a variant that cannot be exported. It may read the config and the tokenizer only.
    check: Callable[[Checkpoint], None]
    # Takes the checkpoint and an empty folder, which it fills. A language model writes the files of
    # runtime/layout.py, and a corrector those of runtime/rewriter_layout.py.
    export: Callable[[Checkpoint, Path], None]

    @property
    def name(self) -> str:
        return self.model_types[0]

"""The loader's record of each setting that names a model: what the user has chosen, and whether it has failed."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from assistant.lm.reference import CheckpointReference, ModelReference, parse_model, parse_optional_corrector


@dataclass(eq=False)
class Choice:
    """One value of such a setting. A new value is a new choice, and so has no fault."""

    # What a message calls the setting.
    label: ClassVar[str]
    # As the user wrote it.
    name: str
    # Why the model is not ready. While there is a fault, it is not tried again.
    fault: str = ""


class ModelChoice(Choice):
    """The choice of the language model."""

    label = "model"

    @cached_property
    def reference(self) -> ModelReference:
        """Raises a UserError if there is no such model."""
        return parse_model(self.name)


class CorrectorChoice(Choice):
    """The choice of the model for second opinions."""

    label = "corrector"

    @cached_property
    def reference(self) -> CheckpointReference | None:
        """Raises a UserError if there is no such model."""
        return parse_optional_corrector(self.name)


class MixChoice(Choice):
    """The choice of the n-gram model that is mixed in. The `ModelSet` parses and loads it."""

    label = "mix"

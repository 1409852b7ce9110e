"""The list of architectures, and the choice among them."""

from assistant.errors import UserError
from assistant.lm.architectures.architecture import Architecture, Checkpoint
from assistant.lm.architectures.llama import LLAMA
from assistant.lm.architectures.t5 import T5
from assistant.lm.reference import ModelRole

ARCHITECTURES = [LLAMA, T5]


def architecture_of(checkpoint: Checkpoint) -> Architecture:
    """The architecture that takes the checkpoint's model type in its role. Raises a UserError if there is none."""
    model_type = checkpoint.config().get("model_type")
    role = checkpoint.reference.role
    candidates = [architecture for architecture in ARCHITECTURES if architecture.role is role]
    for architecture in candidates:
        if model_type in architecture.model_types:
            return architecture
    names = " or ".join(repr(architecture.name) for architecture in candidates)
    rule = f"A corrector must be a {names}" if role is ModelRole.CORRECTOR else f"Only {names} can be exported"
    raise UserError(f"{checkpoint.source} has the architecture {model_type!r}. {rule}.")

"""Random draws by weight."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

Option = TypeVar("Option")


def weighted_choice(random: Random, weights: Mapping[Option, float]) -> Option:
    """Draws one of the mapping's keys, each in proportion to its value."""
    (chosen,) = random.choices(list(weights), list(weights.values()))
    return chosen

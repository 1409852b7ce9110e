"""Small helpers for D-Bus, which AT-SPI and IBus both speak."""

from collections.abc import Iterator
from typing import Any

from jeepney import DBusErrorResponse

# What jeepney raises where a bus or a service cannot be reached. KeyError means that no session bus is set.
UNREACHABLE_ERRORS = (KeyError, OSError, ValueError, RuntimeError, DBusErrorResponse)
# For a call that sets something up, and may have to start its service first.
SETUP_TIMEOUT_S = 10


def variant_value(variant: tuple[str, Any]) -> Any:
    """Returns the value in a variant, which jeepney gives together with its signature."""
    _signature, value = variant
    return value


def waiting_messages(connection: Any) -> Iterator[Any]:
    """Yields the messages that have arrived, and waits for no more."""
    while True:
        try:
            message = connection.receive(timeout=0)
        except TimeoutError:
            return
        yield message

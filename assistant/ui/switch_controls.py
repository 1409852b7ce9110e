"""The two switches that the tray and the settings window offer: for the site, and for the application."""

from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton

from assistant.engine.status import Status
from assistant.protocol.switches import Switches
from assistant.ui.messages import errors_shown
from assistant.ui.services import Services

# A button cannot wrap its text, and a site's name may have 253 letters.
_LONGEST_NAME_CHARACTERS = 32


class SwitchOffer(NamedTuple):
    """One switch as it is offered. It keeps what it is for, since the status may be newer when it is used."""

    # "&" marks its shortcut letter.
    label: str
    apply: Callable[[Switches], Switches]


def site_offer(status: Status) -> SwitchOffer | None:
    if not status.has_site_switch:
        return None
    turns_on = status.site_switch_turns_on
    name = status.site
    if len(name) > _LONGEST_NAME_CHARACTERS:
        name = f"…{name[-_LONGEST_NAME_CHARACTERS:]}"  # It is the end that tells whose site it is.
    label = f"Turn {_direction(turns_on)} &for {name}"
    return SwitchOffer(label, lambda switches: switches.with_site(status.application, status.site, turns_on))


def application_offer(status: Status) -> SwitchOffer | None:
    application = status.application
    if not application or not status.has_application_switch:
        return None
    turns_on = status.application_switch_turns_on
    name = " ".join(application.display_name.split())  # In a menu, a tab starts a column.
    if len(name) > _LONGEST_NAME_CHARACTERS:
        name = f"{name[:_LONGEST_NAME_CHARACTERS]}…"
    label = f"Turn &{_direction(turns_on)} in {name.replace('&', '&&')}"
    return SwitchOffer(label, lambda switches: switches.with_application(application, turns_on))


class SwitchControl(QObject):
    """The controller of a menu entry or a button for one switch. That hides while the status offers none."""

    def __init__(
        self, services: Services, control: QAction | QPushButton, offer_for: Callable[[Status], SwitchOffer | None]
    ) -> None:
        super().__init__(control)
        self._services = services
        self._control = control
        self._offer_for = offer_for
        self._offer: SwitchOffer | None = None
        used = control.triggered if isinstance(control, QAction) else control.clicked
        used.connect(self._switch)
        services.signals.status_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._offer = self._offer_for(self._services.signals.status)
        self._control.setText(self._offer.label if self._offer else "")
        self._control.setVisible(self._offer is not None)

    def _switch(self) -> None:
        """Writes only the lists that change, so that the file gains no empty ones."""
        if not self._offer:
            return
        live_settings = self._services.live_settings
        before = Switches.of(live_settings.current)
        after = asdict(self._offer.apply(before))
        with errors_shown(None):
            live_settings.save(**{name: keys for name, keys in after.items() if keys != getattr(before, name)})


def _direction(turns_on: bool) -> str:
    return "on" if turns_on else "off"

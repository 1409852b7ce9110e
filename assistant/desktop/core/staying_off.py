"""Where the assistant stays off: one pure function, `reason_to_stay_off`, of the facts that each desktop gathers.

Most facts cost a call to the application, and some must not be asked of a password field. So a desktop gathers them
in stages, as a generator, and `first_reason` stops it at the first stage that gives a reason:

    def facts(self):
        yield Facts(is_password=self._ask_role() == PASSWORD_ROLE)
        yield Facts(has_focus=self._ask_focus())  # A password field is never asked this.

A field's text is no fact. It is read only once every stage has passed.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from assistant.desktop.core.web import names_an_address, origin_of
from assistant.protocol.off import Off
from assistant.protocol.switches import ApplicationChoices
from assistant.settings.applications import (
    listed_reason_for_application,
    listed_reason_for_field,
    names_a_secret,
    quirks_of,
)

# An editor that draws its own text takes its keys through a field too small to see.
SMALLEST_SIDE_PX = 6


@dataclass(frozen=True, kw_only=True)
class Facts:
    """What one stage has found out about the focus. Each default gives no reason to stay off."""

    # Whether the desktop marks the field as a password's.
    is_password: bool = False
    # A reason that the desktop states outright, or that was found when the field got the focus.
    known_reason: Off | None = None

    # The application.
    # All the names that applications.toml may know it by.
    application_names: Sequence[str] = ()
    choices: ApplicationChoices = ApplicationChoices()
    # Whether this desktop lets us tell when a terminal's prompt wants a password.
    can_see_terminal_echo: bool = True
    shares_text: bool = True
    # Whether it would share its text if it were started with accessibility on.
    shares_text_after_restart: bool = False

    # The field.
    is_terminal_widget: bool = False
    is_text_field: bool = True
    has_focus: bool = True
    is_editable: bool = True
    is_multi_line: bool = False
    # Its labels, its id and its placeholder, which may name a secret.
    labels: Sequence[str] = ()
    # Whether its toolkit does not say which one-line fields hold passwords.
    toolkit_hides_passwords: bool = False
    # Its HTML attributes, or the like.
    attributes: Mapping[str, str] = field(default_factory=dict)
    # The addresses of all the web pages that hold it, from the field outwards. None if not all could be found.
    page_addresses: Sequence[str] | None = ()
    # Names that may show it to be for an email address or a link, on a desktop that does not give an input's type.
    purpose_names: Sequence[str] = ()
    # Whether it offers a list of its own, as a combo box does.
    has_own_list: bool = False
    shorter_side_px: int | None = None
    # Whether it has the interfaces that our edits need.
    supports_edits: bool = True

    # The keyboard.
    is_input_secure: bool = False
    has_other_input_method: bool = False
    # Whether the input method has told us the field's purpose, on a desktop where that is how passwords are marked.
    is_purpose_known: bool = True
    keys_reach_us: bool = True


def reason_to_stay_off(facts: Facts) -> Off | None:
    """Returns the weightiest reason that the facts give, or None if the assistant may help."""
    if facts.is_password:
        return Off.PASSWORD
    return (
        facts.known_reason
        or _application_reason(facts)
        or _sharing_reason(facts)
        or _no_field_reason(facts)
        or _privacy_reason(facts)
        or _editing_reason(facts)
        or _keyboard_reason(facts)
    )


def first_reason(stages: Iterable[Facts]) -> Off | None:
    """Returns the reason of the first stage that gives one. Later stages are then not gathered."""
    for facts in stages:
        if off := reason_to_stay_off(facts):
            return off
    return None


def is_terminal(application_names: Sequence[str]) -> bool:
    return Off.listed(listed_reason_for_application(application_names)) is Off.TERMINAL


def _application_reason(facts: Facts) -> Off | None:
    if not facts.application_names:
        return None
    listed = Off.listed(listed_reason_for_application(facts.application_names))
    if listed and not (listed.can_be_turned_on and facts.choices.is_turned_on):
        return listed
    # A site may be on in a browser that is off. So there the field is found first, and then `Place` decides.
    if facts.choices.is_turned_off and not quirks_of(facts.application_names).is_browser:
        return Off.SWITCHED_OFF
    if listed is Off.TERMINAL and not facts.can_see_terminal_echo:
        return Off.UNKNOWN_KIND
    return None


def _sharing_reason(facts: Facts) -> Off | None:
    if facts.shares_text:
        return None
    if facts.shares_text_after_restart:
        return Off.NEEDS_RESTART
    # Where the user has turned it on, the text is taken from the keys.
    return None if facts.choices.is_turned_on else Off.SHARES_NO_TEXT


def _no_field_reason(facts: Facts) -> Off | None:
    if facts.is_terminal_widget:
        return Off.INNER_TERMINAL
    if not (facts.is_text_field and facts.has_focus and facts.is_editable):
        return Off.NO_FIELD
    return None


def _privacy_reason(facts: Facts) -> Off | None:
    if not facts.is_multi_line:
        if facts.labels and names_a_secret(" ".join(facts.labels)):
            return Off.PASSWORD
        if facts.toolkit_hides_passwords:
            return Off.UNKNOWN_KIND
    if facts.page_addresses is None:
        return Off.UNKNOWN_KIND  # The page that was missed may be a password manager's.
    # An attribute of that name is the page's own work, and does not count as its address.
    if facts.attributes and (off := Off.listed(listed_reason_for_field({**facts.attributes, "uri": ""}))):
        return off
    for address in facts.page_addresses:
        if off := Off.listed(listed_reason_for_field({"uri": origin_of(address)})):
            return off
    return None


def _editing_reason(facts: Facts) -> Off | None:
    if facts.has_own_list or (not facts.is_multi_line and names_an_address(facts.purpose_names)):
        return Off.ADDRESS
    if facts.shorter_side_px is not None and facts.shorter_side_px < SMALLEST_SIDE_PX:
        return Off.CANVAS
    if not facts.supports_edits:
        return Off.NOT_EDITABLE
    return None


def _keyboard_reason(facts: Facts) -> Off | None:
    if facts.is_input_secure:
        return Off.SECURE_INPUT
    if facts.has_other_input_method:
        return Off.INPUT_METHOD
    if not facts.is_purpose_known:
        return Off.UNKNOWN_KIND
    if not facts.keys_reach_us:
        return Off.BYPASSES_INPUT_METHOD
    return None

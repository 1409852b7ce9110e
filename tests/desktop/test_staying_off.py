"""Where the assistant stays off, as a table of facts and reasons."""

import pytest

from assistant.desktop.core.staying_off import Facts, first_reason, reason_to_stay_off
from assistant.protocol.off import Off
from assistant.protocol.switches import ApplicationChoices

VAULT = "https://vault.bitwarden.com/#/vault"


def application(*names, turned_on=False, turned_off=False, **others):
    return Facts(application_names=names, choices=ApplicationChoices(turned_on, turned_off), **others)


SINGLE_REASONS = {
    "nothing is known against it": (Facts(), None),
    "an ordinary application": (application("mousepad"), None),
    "switched off": (application("mousepad", turned_off=True), Off.SWITCHED_OFF),
    "a browser that is off, where a site may be on": (application("firefox", turned_off=True), None),
    "a prompt for a password": (application("pinentry-qt"), Off.PASSWORD),
    "such a prompt, turned on": (application("pinentry-qt", turned_on=True), Off.PASSWORD),
    "a remote desktop, turned on": (application("remmina", turned_on=True), Off.REMOTE),
    "a password manager": (application("keepassxc"), Off.PASSWORD_MANAGER),
    "a password manager, turned on": (application("keepassxc", turned_on=True), None),
    "a code editor, by its second name": (application("editor", "com.microsoft.VSCode"), Off.CODE),
    "a terminal": (application("xterm"), Off.TERMINAL),
    "a terminal, turned on": (application("xterm", turned_on=True), None),
    "one whose echo is hidden": (application("xterm", turned_on=True, can_see_terminal_echo=False), Off.UNKNOWN_KIND),
    "no terminal, where echo is hidden": (application("notepad", can_see_terminal_echo=False), None),
    "no text is shared": (application("motif", shares_text=False), Off.SHARES_NO_TEXT),
    "none is shared, turned on": (application("motif", shares_text=False, turned_on=True), None),
    "a password field": (Facts(is_password=True), Off.PASSWORD),
    "a stated reason": (Facts(known_reason=Off.ELEVATED), Off.ELEVATED),
    "a terminal widget": (Facts(is_terminal_widget=True), Off.INNER_TERMINAL),
    "a button": (Facts(is_text_field=False), Off.NO_FIELD),
    "the focus has left": (Facts(has_focus=False), Off.NO_FIELD),
    "read-only": (Facts(is_editable=False), Off.NO_FIELD),
    "a line named as a secret": (Facts(labels=["", "userPin"]), Off.PASSWORD),
    "a line that only has those letters": (Facts(labels=["Shipping"]), None),
    "several lines about a secret": (Facts(labels=["Your secret"], is_multi_line=True), None),
    "a line that may be a password's": (Facts(toolkit_hides_passwords=True), Off.UNKNOWN_KIND),
    "several lines in that toolkit": (Facts(toolkit_hides_passwords=True, is_multi_line=True), None),
    "a password input": (Facts(attributes={"text-input-type": "password"}), Off.PASSWORD),
    "a web terminal": (Facts(attributes={"class": "xterm-helper-textarea"}), Off.INNER_TERMINAL),
    "a web code editor": (Facts(attributes={"class": "inputarea monaco"}), Off.CODE_FIELD),
    "an attribute that poses as the page's address": (Facts(attributes={"uri": VAULT}), None),
    "an ordinary page": (Facts(page_addresses=["https://example.com/"]), None),
    "a frame in a vault": (Facts(page_addresses=["about:blank", VAULT]), Off.UNKNOWN_KIND),
    "a page was missed": (Facts(page_addresses=None), Off.UNKNOWN_KIND),
    "a line for an address": (Facts(purpose_names=["homepageUrl"]), Off.ADDRESS),
    "a line that mentions mail": (Facts(purpose_names=["Email subject"]), None),
    "the body of an email": (Facts(purpose_names=["Email"], is_multi_line=True), None),
    "a combo box": (Facts(has_own_list=True), Off.ADDRESS),
    "too small to see": (Facts(shorter_side_px=5), Off.CANVAS),
    "of no size": (Facts(shorter_side_px=0), Off.CANVAS),
    "just large enough": (Facts(shorter_side_px=6), None),
    "no way to edit": (Facts(supports_edits=False), Off.NOT_EDITABLE),
    "secure input": (Facts(is_input_secure=True), Off.SECURE_INPUT),
    "an input method": (Facts(has_other_input_method=True), Off.INPUT_METHOD),
    "no word from IBus": (Facts(is_purpose_known=False), Off.UNKNOWN_KIND),
    "keys bypass IBus": (Facts(keys_reach_us=False), Off.BYPASSES_INPUT_METHOD),
}
PRECEDENCE = {
    "a password before what was known": (Facts(is_password=True, known_reason=Off.ADDRESS), Off.PASSWORD),
    "elevation before the list": (application("xterm", known_reason=Off.ELEVATED), Off.ELEVATED),
    "the list before the user's switch": (application("xterm", turned_off=True), Off.TERMINAL),
    "off before on": (application("xterm", turned_on=True, turned_off=True), Off.SWITCHED_OFF),
    "a restart before the keys": (
        application("chromium", turned_on=True, shares_text=False, shares_text_after_restart=True),
        Off.NEEDS_RESTART,
    ),
    "no text before no field": (Facts(shares_text=False, is_text_field=False), Off.SHARES_NO_TEXT),
    "a terminal before read-only": (Facts(is_terminal_widget=True, is_editable=False), Off.INNER_TERMINAL),
    "no focus before a list": (Facts(has_focus=False, has_own_list=True), Off.NO_FIELD),
    "a secret before a doubt": (Facts(labels=["PIN"], toolkit_hides_passwords=True, page_addresses=None), Off.PASSWORD),
    "a vault before an address": (Facts(page_addresses=[VAULT], purpose_names=["Email"]), Off.UNKNOWN_KIND),
    "secure input before an input method": (Facts(is_input_secure=True, has_other_input_method=True), Off.SECURE_INPUT),
}
CASES = SINGLE_REASONS | PRECEDENCE


@pytest.mark.parametrize(("facts", "reason"), CASES.values(), ids=CASES.keys())
def test_the_reason(facts, reason):
    assert reason_to_stay_off(facts) is reason


def test_nothing_more_is_gathered_once_there_is_a_reason():
    def stages():
        yield Facts()
        yield Facts(is_password=True)
        pytest.fail("A password field was asked more.")

    assert first_reason(stages()) is Off.PASSWORD

"""Thunderbird, offline in a new profile, with one message to reply to."""

import email
import email.policy

from tests.desktop.forms.browsers import FIREFOX_ENVIRONMENT, gecko_command
from tests.desktop.waiting import wait_for, wait_until_idle

SUBJECT = "The parcel"
MESSAGE_TEXT = "Did you recieve teh parcel from Tshepiso?"
_MESSAGE = f"""\
From: Siobhan <siobhan@letters.test>
To: Tom <tom@letters.test>
Subject: {SUBJECT}
Date: Mon, 5 Jan 2026 10:00:00 +0000
Message-ID: <1@letters.test>

{MESSAGE_TEXT}
"""
_PREFERENCES = {
    # One account, of local folders, that has no server.
    "mail.accountmanager.accounts": "account1",
    "mail.accountmanager.defaultaccount": "account1",
    "mail.accountmanager.localfoldersserver": "server1",
    "mail.account.account1.server": "server1",
    "mail.account.account1.identities": "id1",
    "mail.server.server1.type": "none",
    "mail.server.server1.hostname": "Local Folders",
    "mail.server.server1.userName": "nobody",
    "mail.identity.id1.useremail": "tom@letters.test",
    "mail.identity.id1.valid": True,
    "mail.identity.id1.reply_on_top": 1,
    "mail.identity.id1.draft_folder": "mailbox://nobody@Local%20Folders/Drafts",
    # It starts offline.
    "offline.autoDetect": False,
    "offline.startup_state": 3,
    # What would cover the windows, or be fetched.
    "mail.accounthub.enabled": False,
    "mail.inappnotifications.enabled": False,
    "mail.provider.suppress_dialog_on_startup": True,
    "mail.rights.version": 1,
    "mail.shell.checkDefaultClient": False,
    "mailnews.start_page.enabled": False,
    "mailnews.start_page_override.mstone": "ignore",
}


class Reply:
    """The window of a reply, with the focus in its body, above the quoted message."""

    def __init__(self, session, folder):
        self._session = session
        self._profile = folder / "thunderbird"
        message = folder / "message.eml"
        message.write_text(_MESSAGE)
        command = gecko_command("thunderbird", self._profile, _PREFERENCES)
        self.process = session.start([*command, "-file", message], FIREFOX_ENVIRONMENT)
        session.focus(f"^{SUBJECT}")
        session.press("ctrl+r")
        self.window = session.focus(f"Re: {SUBJECT}")

    def save(self):
        """Saves the draft, and returns it as Thunderbird has stored it."""
        before = self._drafts()
        self._session.press("ctrl+s")
        wait_for(lambda: self._drafts() != before, "the draft")
        wait_until_idle()
        newest = self._drafts().rpartition(b"\nFrom - ")[2]
        _separator, _, content = newest.partition(b"\n")
        return email.message_from_bytes(content, policy=email.policy.default)

    def _drafts(self):
        return b"".join(mailbox.read_bytes() for mailbox in self._profile.glob("Mail/*/Drafts"))

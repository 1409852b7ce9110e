"""Hands the user's keys on to the application, in their order, as keys or as the text that they make."""

import time
from collections.abc import Callable

from assistant.debug import log
from assistant.desktop.core.pressed_keys import Key
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.linux.ibus.client import IBusClient
from assistant.desktop.linux.ibus.composing import ComposeStep
from assistant.desktop.linux.ibus.keys import (
    ExtensionSwitch,
    IBusKeyEvent,
    letter_of,
    means_the_same,
    modifiers_that_matter,
)
from assistant.desktop.linux.ibus.signals import IBusSignals
from assistant.desktop.linux.keys import HEAD_START_S, HELD_MODIFIERS

# Longer than Shift is held for a capital, or Ctrl for a shortcut.
_MODIFIER_RELEASE_TIMEOUT_S = 0.5


class KeyDelivery:
    """Answers the daemon for each key. One that has waited goes on as it is, wherever the client keeps its modifiers.

    Before GNOME 45 it would get the modifiers of the later moment. Say `a` waits for an edit, and Shift then goes down
    for the next word. As a key, it would arrive as `A`. So a letter whose modifiers have changed is ended, and
    committed as text.

    No text can stand for a key such as Enter. It waits only behind an edit that is writing, and then also for a
    modifier that came after it to be released. If it would still arrive as another key, it is dropped, and
    `has_lost_key` is set.
    """

    def __init__(
        self, signals: IBusSignals, client: IBusClient, waiting: Callable[[], list[Key[IBusKeyEvent]]]
    ) -> None:
        """`waiting` gives the keys in the key queue, beginning with the one that is being delivered."""
        self.client = client
        # The modifiers that are down now.
        self.modifiers = 0
        # Whether a key could not be delivered as it was typed, since the back end last looked.
        self.has_lost_key = False
        self._signals = signals
        self._waiting = waiting
        self._unsent_text = ""
        # The preedit that the keys so far have made, and the one that the application has been sent.
        self._preedit = ""
        self._shown_preedit = ""
        self._last_key_passed_at = 0.0
        # Whether the queue that is being emptied held more than one key.
        self._several_waited = False

    def deliver_at_once(self, event: IBusKeyEvent) -> None:
        """Answers for a key that has not waited."""
        if event.step:
            self._take_step(event.step, event.switch)
            self.send_text()
        self._signals.answer(event, passes=not event.step or event.step.key_goes_on)

    def deliver(self, key: Key[IBusKeyEvent], passes: bool) -> None:
        """Answers for a key that has waited.

        Letters in a row are joined into one commit, as GNOME may keep only the last of two.
        """
        waiting = self._waiting()
        is_last = len(waiting) <= 1  # The repeat of a taken key comes here without having been in the queue.
        if not is_last:
            self._several_waited = True
        if passes and key.is_press and not key.is_modifier:
            passes = self._deliver_press(key.event, waiting)
        if not self._several_waited:
            self.send_text()  # A client that blocks takes up its next key as soon as it has the answer.
        self._signals.answer(key.event, passes)
        if is_last:
            self.send_text()
            self._several_waited = False

    def send_text(self) -> None:
        """Sends the text and the preedit that the keys delivered so far have made."""
        text = self._unsent_text
        self._unsent_text = ""
        if text:
            self._show_preedit("")
            time.sleep(max(0, self._last_key_passed_at + HEAD_START_S - time.monotonic()))
            self._signals.commit(text)
        self._show_preedit(self._preedit)

    def drop_preedit(self) -> None:
        self._preedit = ""
        self._show_preedit("")

    def _take_step(self, step: ComposeStep, switch: ExtensionSwitch | None) -> None:
        self._unsent_text += step.text
        self._preedit = step.preedit
        if switch:
            self.send_text()  # An open extension would take the text for its own, and save it among its favourites.
            self._signals.switch_extension(switch)

    def _deliver_press(self, event: IBusKeyEvent, waiting: list[Key[IBusKeyEvent]]) -> bool:
        """Turns the press into text where it must be. Returns whether it goes on as a key."""
        if event.step:
            self._take_step(event.step, event.switch)
            if not event.step.key_goes_on:
                return False
        elif letter_of(event) and any(self._must_be_text(key.event) for key in waiting if key.is_press):
            self._unsent_text += letter_of(event)  # As a key, it would be overtaken by the text that follows.
            return False
        self.send_text()
        # A wait for a modifier to come up would cost a later shortcut that very modifier.
        shortcut_follows = any(key.cannot_wait and key.event.state & HELD_MODIFIERS for key in waiting[1:])
        passes = self._arrives_as_typed(event, may_wait=not shortcut_follows)
        if not passes:
            log.debug("Dropped a waiting key: GNOME %s would give it other modifiers", self.client.gnome_version)
            self.has_lost_key = True
        self._last_key_passed_at = time.monotonic()
        return passes

    def _must_be_text(self, event: IBusKeyEvent) -> bool:
        if event.step:
            return True
        if not letter_of(event):
            return False
        would_be_reversed = self._several_waited and self.client.reverses_keys
        return would_be_reversed or not self._has_its_modifiers(event)

    def _arrives_as_typed(self, event: IBusKeyEvent, may_wait: bool) -> bool:
        """Whether the key would do what it was meant to. If not, Ctrl+S types a letter, or Shift+Enter sends a mail."""
        has_lost_a_modifier = event.state & HELD_MODIFIERS & ~self.modifiers
        if may_wait and not has_lost_a_modifier:
            wait_until(lambda: self._has_its_modifiers(event), _MODIFIER_RELEASE_TIMEOUT_S)
        return self._has_its_modifiers(event) or means_the_same(event, self.modifiers)

    def _has_its_modifiers(self, event: IBusKeyEvent) -> bool:
        if self.client.keeps_modifiers:
            return True
        changed = event.state ^ self.modifiers
        return not changed & modifiers_that_matter(event)

    def _show_preedit(self, text: str) -> None:
        if text != self._shown_preedit:
            self._shown_preedit = text
            self._signals.show_preedit(text)

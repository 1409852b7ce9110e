"""Hands the user's keys on to the application, in their order, as keys or as the text that they make."""

import time
from collections.abc import Callable

from assistant.desktop.core.editing import comes_true
from assistant.desktop.core.key_queue import Key
from assistant.desktop.linux.ibus.client import Client
from assistant.desktop.linux.ibus.composing import Step
from assistant.desktop.linux.ibus.keys import HELD, Event, Switch, letter_of, means_the_same, modifiers_that_matter
from assistant.desktop.linux.ibus.signals import Signals

# Text overtakes keys on its way into a toolkit, so a key is given this long to arrive before text follows it.
_HEAD_START_S = 0.03
# Longer than Shift is held for a capital, or Ctrl for a shortcut.
_MODIFIER_RELEASE_TIMEOUT_S = 0.5


class Delivery:
    """Answers for each key. One that has waited goes on as it is, wherever the client keeps its modifiers.

    Before GNOME 45 it would get the modifiers of the later moment. There, a letter whose modifiers have changed is
    committed as text. Any other key waits only behind an edit that is writing, and then also for a modifier that came
    after it to be released.
    """

    def __init__(self, signals: Signals, client: Client, waiting: Callable[[], list[Key[Event]]]) -> None:
        """`waiting` gives the keys in the gate, beginning with the one that is being delivered."""
        self.client = client
        # The modifiers that are down now.
        self.modifiers = 0
        # Whether a key could not be delivered as it was typed, since the back end last looked.
        self.has_lost_key = False
        self._signals = signals
        self._waiting = waiting
        self._unsent_text = ""
        self._preedit = ""
        self._shown_preedit = ""
        self._passed_at = 0.0
        self._several_waited = False

    def deliver_at_once(self, event: Event) -> None:
        """For a key that has not waited."""
        if event.step:
            self._take_step(event.step, event.switch)
            self.send_text()
        self._signals.answer(event, passes=not event.step or event.step.key_goes_on)

    def deliver(self, key: Key[Event], passes: bool) -> None:
        """For a key that has waited. Letters in a row are joined, as GNOME may keep only the last of two commits."""
        waiting = self._waiting()
        is_last = len(waiting) <= 1  # The repeat of a taken key comes here without having been in the queue.
        self._several_waited |= not is_last
        if passes and key.is_press and not key.is_modifier:
            passes = self._deliver_press(key.event, waiting)
        if not self._several_waited:
            self.send_text()  # A client that blocks takes up its next key as soon as it has the answer.
        self._signals.answer(key.event, passes)
        if is_last:
            self.send_text()
            self._several_waited = False

    def send_text(self) -> None:
        """Sends what the keys delivered so far have made."""
        text, self._unsent_text = self._unsent_text, ""
        if text:
            self._show_preedit("")
            time.sleep(max(0, self._passed_at + _HEAD_START_S - time.monotonic()))
            self._signals.commit(text)
        self._show_preedit(self._preedit)

    def drop_preedit(self) -> None:
        self._preedit = ""
        self._show_preedit("")

    def _take_step(self, step: Step, switch: Switch | None) -> None:
        self._unsent_text += step.text
        self._preedit = step.preedit
        if switch:
            self.send_text()  # An open extension would take it for its own, and save it among its favourites.
            self._signals.switch_extension(switch)

    def _deliver_press(self, event: Event, waiting: list[Key[Event]]) -> bool:
        """Returns whether it goes on as a key."""
        if event.step:
            self._take_step(event.step, event.switch)
            if not event.step.key_goes_on:
                return False
        elif letter_of(event) and any(self._must_be_text(key.event) for key in waiting if key.is_press):
            self._unsent_text += letter_of(event)  # As a key, it would be overtaken by the text that follows.
            return False
        self.send_text()
        # A wait for a modifier to come up would cost a later shortcut that very modifier.
        shortcut_follows = any(key.cannot_wait and key.event.state & HELD for key in waiting[1:])
        passes = self._arrives_as_typed(event, may_wait=not shortcut_follows)
        self.has_lost_key |= not passes
        self._passed_at = time.monotonic()
        return passes

    def _must_be_text(self, event: Event) -> bool:
        if event.step:
            return True
        would_be_reversed = self._several_waited and self.client.reverses_keys
        return bool(letter_of(event)) and (would_be_reversed or not self._has_its_modifiers(event))

    def _arrives_as_typed(self, event: Event, may_wait: bool) -> bool:
        """If not, it would do something else: Ctrl+S would type a letter, and Shift+Enter send a message."""
        if may_wait and not event.state & HELD & ~self.modifiers:  # None of its own has been released.
            comes_true(lambda: self._has_its_modifiers(event), _MODIFIER_RELEASE_TIMEOUT_S)
        return self._has_its_modifiers(event) or means_the_same(event, self.modifiers)

    def _has_its_modifiers(self, event: Event) -> bool:
        return self.client.keeps_modifiers or not (event.state ^ self.modifiers) & modifiers_that_matter(event)

    def _show_preedit(self, text: str) -> None:
        if text != self._shown_preedit:
            self._shown_preedit = text
            self._signals.show_preedit(text)

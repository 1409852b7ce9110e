"""The helper process for macOS: puts the desktop's parts together."""

import objc

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.hooked.focus import FieldCache, HookedFocusTracker
from assistant.desktop.core.hooked.keyboard import HookedKeyTaker
from assistant.desktop.core.hooked.loop import PollingLoop
from assistant.desktop.core.parts import Parts
from assistant.desktop.core.serving import serve
from assistant.desktop.core.wakeup import Wakeup
from assistant.desktop.macos.field import MacFields
from assistant.desktop.macos.focus import MacFocusFinder
from assistant.desktop.macos.hook import MacHook
from assistant.desktop.macos.keyboard import input_facts
from assistant.desktop.macos.system import NOT_ALLOWED, make_system
from assistant.errors import UserError


def make_parts(helper: Helper) -> Parts:
    if not make_system().accessibility_is_on():
        raise UserError(NOT_ALLOWED)  # The tray starts a new helper within a minute.
    activity = Wakeup()
    hook = MacHook(activity.wake)
    finder = MacFocusFinder(helper, MacFields(hook.key_queue), FieldCache(helper, hook.key_queue))
    return Parts(
        focus=HookedFocusTracker(helper, hook, finder),
        key_taker=HookedKeyTaker(helper, hook),
        keyboard=hook.key_queue,
        loop=PollingLoop(helper, hook, activity),
        input_facts=input_facts,
        work_context=objc.autorelease_pool,  # With no run loop, nothing else would drain the pool.
    )


if __name__ == "__main__":
    serve(make_parts)

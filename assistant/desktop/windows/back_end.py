"""The helper process for Windows: puts the desktop's parts together."""

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.hooked.focus import FieldCache, HookedFocusTracker
from assistant.desktop.core.hooked.keyboard import HookedKeyTaker
from assistant.desktop.core.hooked.loop import PollingLoop
from assistant.desktop.core.parts import Parts
from assistant.desktop.core.serving import serve
from assistant.desktop.core.wakeup import Wakeup
from assistant.desktop.windows import foreground
from assistant.desktop.windows.com import open_automation
from assistant.desktop.windows.events import watch_events
from assistant.desktop.windows.field import WindowsFields
from assistant.desktop.windows.focus import WindowsFocusFinder
from assistant.desktop.windows.hook import WindowsHook
from assistant.desktop.windows.keyboard import input_facts
from assistant.desktop.windows.loop import WindowsLoop
from assistant.protocol.reports import DesktopWarning

_NO_AUTOMATION = "UI Automation is missing, so only classic fields such as Notepad's get suggestions."


def make_parts(helper: Helper) -> Parts:
    foreground.use_physical_pixels()
    activity = Wakeup()
    hook = WindowsHook(activity.wake)
    automation = open_automation()
    if not automation:
        helper.send(DesktopWarning(_NO_AUTOMATION))
    watch_events(activity.wake)
    finder = WindowsFocusFinder(helper, automation, WindowsFields(hook.key_queue), FieldCache(helper, hook.key_queue))
    return Parts(
        focus=HookedFocusTracker(helper, hook, finder),
        key_taker=HookedKeyTaker(helper, hook),
        keyboard=hook.key_queue,
        loop=WindowsLoop(PollingLoop(helper, hook, activity), hook.replay),
        input_facts=input_facts,
    )


if __name__ == "__main__":
    serve(make_parts)

"""KWin's objects on the session bus."""

from jeepney import DBusAddress

SERVICE = "org.kde.KWin"
SCRIPTING = DBusAddress("/Scripting", SERVICE, "org.kde.kwin.Scripting")
VIRTUAL_KEYBOARD = DBusAddress("/VirtualKeyboard", SERVICE, "org.kde.kwin.VirtualKeyboard")

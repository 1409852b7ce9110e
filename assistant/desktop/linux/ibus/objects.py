"""The IBus objects that we send, as D-Bus variants.

IBus serialises an object as a structure of its type's name, a dictionary of attachments, and its fields in order.
"""

from assistant.program import NAME

# A signature, and a value that fits it.
DBusVariant = tuple[str, object]

_UNDERLINE_ATTRIBUTE = 1
_SINGLE_UNDERLINE = 1
_EXTENSION_EVENT_VERSION = 1


def ibus_text(text: str, underlined: bool = False) -> DBusVariant:
    attributes = []
    if underlined:
        attributes.append(_object("IBusAttribute", "uuuu", _UNDERLINE_ATTRIBUTE, _SINGLE_UNDERLINE, 0, len(text)))
    return _object("IBusText", "sv", text, _object("IBusAttrList", "av", attributes))


def extension_event(extension: str, is_enabled: bool) -> DBusVariant:
    is_extension = False
    parameters = ""
    fields = (_EXTENSION_EVENT_VERSION, extension, is_enabled, is_extension, parameters)
    return _object("IBusExtensionEvent", "usbbs", *fields)


def component(engine: str) -> DBusVariant:
    """Returns the description of a program that offers one engine, which has this name."""
    unused_fields = [""] * 6  # Its version, licence, author, home page, command and text domain.
    observed_paths: list[DBusVariant] = []
    engines = [_engine_description(engine)]
    return _object("IBusComponent", "ssssssssavav", engine, NAME, *unused_fields, observed_paths, engines)


def _engine_description(engine: str) -> DBusVariant:
    fields = {
        "name": engine,
        "long name": NAME,
        "description": "",
        "language": "en",
        "licence": "MIT",
        "author": "",
        "icon": "",
        "layout": "default",  # Whichever the user has on.
        "rank": 0,
    }
    unused_fields = [""] * 8
    return _object("IBusEngineDesc", "ssssssssussssssss", *fields.values(), *unused_fields)


def _object(type_name: str, signature: str, *fields: object) -> DBusVariant:
    attachments: dict[str, DBusVariant] = {}
    return f"(sa{{sv}}{signature})", (type_name, attachments, *fields)

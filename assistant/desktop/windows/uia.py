"""The constants of UI Automation that we use, each beside its name in UIAutomationClient.h.

comtypes can generate them, but only from a DLL that neither Wine nor Linux has, where the tests run.
"""

# Control types.
COMBO_BOX = 50003  # UIA_ComboBoxControlTypeId
EDIT = 50004  # UIA_EditControlTypeId
HYPERLINK = 50005  # UIA_HyperlinkControlTypeId
LIST_ITEM = 50007  # UIA_ListItemControlTypeId
LIST = 50008  # UIA_ListControlTypeId
TEXT = 50020  # UIA_TextControlTypeId
TOOL_BAR = 50021  # UIA_ToolBarControlTypeId
CUSTOM = 50025  # UIA_CustomControlTypeId
GROUP = 50026  # UIA_GroupControlTypeId
DATA_GRID = 50028  # UIA_DataGridControlTypeId
DATA_ITEM = 50029  # UIA_DataItemControlTypeId
DOCUMENT = 50030  # UIA_DocumentControlTypeId
WINDOW = 50032  # UIA_WindowControlTypeId
PANE = 50033  # UIA_PaneControlTypeId
TABLE = 50036  # UIA_TableControlTypeId
# The framework ids of browsers, which are their own and not the header's.
CHROMIUM = "Chrome"
FIREFOX = "Gecko"
BROWSERS = (CHROMIUM, FIREFOX)
# Patterns, and the properties that they add.
TEXT_PATTERN = 10014  # UIA_TextPatternId
IS_GRID_ITEM = 30029  # UIA_IsGridItemPatternAvailablePropertyId
VALUE = 30045  # UIA_ValueValuePropertyId
VALUE_IS_READ_ONLY = 30046  # UIA_ValueIsReadOnlyPropertyId
# A text's attributes, and the annotation of a tracked deletion.
IS_READ_ONLY = 40015  # UIA_IsReadOnlyAttributeId
ANNOTATION_TYPES = 40031  # UIA_AnnotationTypesAttributeId
DELETION_CHANGE = 60012  # AnnotationType_DeletionChange
# A range's ends, and the unit that they move by.
START = 0  # TextPatternRangeEndpoint_Start
END = 1  # TextPatternRangeEndpoint_End
CHARACTER = 0  # TextUnit_Character

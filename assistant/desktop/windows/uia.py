"""The numbers of UIAutomationClient.h."""

# Control types.
COMBO_BOX = 50003
EDIT = 50004
DOCUMENT = 50030
WINDOW = 50032
PANE = 50033
# Patterns, and the properties that they add.
TEXT_PATTERN = 10014
IS_GRID_ITEM = 30029
VALUE = 30045
VALUE_IS_READ_ONLY = 30046
# A text's attributes, and the annotation of a tracked deletion.
IS_READ_ONLY = 40015
ANNOTATION_TYPES = 40031
DELETION_CHANGE = 60012
# A range's ends, and the unit that they move by.
START = 0
END = 1
CHARACTER = 0

"""The X server's keycodes, named by what the keys say on a US keyboard."""

A = 38
C = 54
E = 26
F = 41
U = 30
Y = 29
Z = 52
TWO = 11
PAD_TWO = 88
COMMA = 59
QUOTE = 48
SEMICOLON = 47
BACKSPACE = 22
ENTER = 36
TAB = 23
ALT = 64
ALT_GR = 108
SHIFT = 50
CAPS_LOCK = 66
NUM_LOCK = 77
F2 = 68
F3 = 69

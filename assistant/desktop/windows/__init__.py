"""The back end for Windows. It has run under Wine, which has no UI Automation, and never on Windows."""

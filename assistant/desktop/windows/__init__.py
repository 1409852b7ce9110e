"""The parts for Windows. They have run under Wine, which has no UI Automation, and never on Windows."""

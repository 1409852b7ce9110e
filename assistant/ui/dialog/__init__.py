"""The settings dialog: its window, a control for each setting, and the panels of its pages."""

"""The settings: their declarations, their file, shortcuts, and the rules for each application."""

"""The command line: its parser, and a module with a `run` function for each command."""

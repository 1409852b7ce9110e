"""The parts for a desktop that has a hook for all keys, and tells little else: Windows and macOS."""

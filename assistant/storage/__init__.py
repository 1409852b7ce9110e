"""Folders, safe file writes, encodings, and the files that ship with the product."""

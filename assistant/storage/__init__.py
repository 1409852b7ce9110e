"""Folders, settings and the files that ship with the product."""

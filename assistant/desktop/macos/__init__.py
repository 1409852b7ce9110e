"""The back end for macOS. It has run only against fakes, and never on a Mac."""

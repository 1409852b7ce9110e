"""The parts for macOS. They have run only against fakes, and never on a Mac."""

"""The service behind the engine: it answers requests, loads and switches models, learns, and reviews a text."""

"""The worker thread: it answers requests, loads and switches models, learns, and reviews a text."""

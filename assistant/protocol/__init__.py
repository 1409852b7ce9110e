"""What the engine and a desktop say to each other, as typed messages."""

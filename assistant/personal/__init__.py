"""What is kept about the user: their dictionary, the words and phrases learned from them, and their statistics."""

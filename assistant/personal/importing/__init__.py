"""The readers of what the user already has in other programs: dictionaries, snippets, documents and sent mail."""

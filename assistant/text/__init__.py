"""Pure functions of a text: its words, sentences and literals, and the edits that change it.

A literal is a span that is not the writer's prose, such as a link or a piece of code. Positions count code points.
This package reads no file, so the few word lists that its patterns need are written in the code.
"""

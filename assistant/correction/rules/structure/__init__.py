"""Rules for a clause that lacks a part, has one too many, or has them in the wrong order."""

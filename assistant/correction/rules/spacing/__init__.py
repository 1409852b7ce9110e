"""Rules for a space that is missing, added or misplaced, and for a word that is typed twice."""

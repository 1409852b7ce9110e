"""Rules that work out another form of a word from its neighbours."""

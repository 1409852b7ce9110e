"""Rules for words that have to agree in number, however far apart they stand."""

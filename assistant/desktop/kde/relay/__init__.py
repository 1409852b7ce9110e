"""The relay: the process that KWin runs as its input method. The package above says where it stands."""

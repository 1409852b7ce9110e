"""The typing state: what is shown, which keys are ours, accept and undo. It knows no model, Qt or operating system."""

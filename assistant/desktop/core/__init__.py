"""What every platform shares: the helper process, editing, the key queue, and where the assistant stays off."""

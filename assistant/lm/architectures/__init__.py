"""The neural architectures that can be exported, a file for each. The tray never imports this package."""

"""What is offered and when. Knows neither Qt nor an operating system."""

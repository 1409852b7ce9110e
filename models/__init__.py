"""Scripts that build the shipped data and measure the product."""

"""Scripts that build the shipped data, train models and measure the product."""

"""Plans a route from the givens to each ask, and works it step by step."""

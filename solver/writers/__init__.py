"""One writer to a format. Each takes the neutral document and knows no statistics."""

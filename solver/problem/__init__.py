"""What the author wrote, read and checked: data, givens, asks and style."""

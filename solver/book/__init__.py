"""A book: an ordered list of problems, in chapters, with one house style."""

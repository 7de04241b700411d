"""The local web page: a thin layer that turns a form into a problem, and a solution into a reply."""

"""The marking scheme: what it holds, how it is drawn up, and how it is stored."""

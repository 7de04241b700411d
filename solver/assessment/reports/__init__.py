"""Keys, marks and errata, as documents, spreadsheets and JSON."""

"""One writer for each operation."""

"""Keeping games: the database, export files and statistics."""

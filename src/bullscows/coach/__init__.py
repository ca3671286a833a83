"""Reasons: deductions, hints, reviews and puzzles. All draw on clues alone."""

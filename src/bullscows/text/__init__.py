"""Wording that every other part needs. It imports nothing from the rest of the package.

language.py     the language that is being spoken, and its catalogue in `locale/`
words.py        counts, lists, dates and quotations, as a sentence needs them
colours.py      the names of Mastermind's colours
score_names.py  what other games and languages call bulls and cows
"""

"""The rules of each step of `pipeline.py`. No step changes the entries that it is given.

given.py         entries for clues that need no reading: a program's values, and our own JSON
lines.py         an entry for each line of a text, or for each guess in a line
tables.py        the entry for a row under a table's header
guessless.py     whether a line with no guess is a clue all the same
layout.py        what the lines around a guess tell: its score, or that it was refused
interpreting.py  the score that each guess's wording gives
sparing.py       the codes that are not asked about, since they seem to be no guesses
suspecting.py    the lines that are asked about, since they may be misread clues
"""

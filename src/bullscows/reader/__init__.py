"""Reading what people type and paste. Each file imports only from those above it.

vocabulary.py   what words mean
screens.py      a terminal's log, as its screen showed it
tokens.py       text as lines of tokens
claims.py       the counts in a score that is given in names or sentences
scores.py       every form of a score
guesses.py      the codes in a line, and the line cut into a piece for each
guessless.py    whether a line with no guess is a clue all the same
entry.py        one piece: its guess, its label, and the wording of its score
tables.py       the rows under a header
structured.py   a program's values, and our JSON
turns.py        whether a first digit is the number of a turn
layout.py       a text, with the lines of each clue brought together
scoring.py      the score of each entry, or why it is open
sifting.py      which unread lines are worth a question
wordings.py     which of those can share an answer
legends.py      what prose says about the scores
doubts.py       the questions about a whole text
choice.py       rules as a person asks for them
reading.py      the result
clues.py        what callers use: a draft with its open lines
"""

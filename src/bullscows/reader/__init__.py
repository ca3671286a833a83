"""Reading what people type and paste. Each file imports only from those above it.

vocabulary.py   what words mean, and text as a row of them
claims.py       the counts in a score that is given in names or sentences
scores.py       every form of a score
lines.py        one line: its role, its guess, and the wording of its score
tables.py       the rows under a header
transcript.py   our own screens and JSON, pasted back
entries.py      a text: each line classified once, and those folded into clues
doubts.py       the two questions about a whole text
choice.py       rules as a person asks for them
clues.py        what callers use: a draft with its open lines, and then the reading
"""

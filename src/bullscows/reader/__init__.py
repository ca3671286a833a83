"""Reading the clues that people type and paste. Start with `pipeline.py`, which lists the steps.

What callers use:

choice.py       the rules, as far as a person has chosen them
draft.py        an input that has been read, and the answers that a person gives about it
reading.py      the finished result

How an input is read:

pipeline.py     the steps, in order. Each takes a list of entries, and returns a new list.
entry.py        an entry: one line of the input, or the lines of one clue
reasons.py      the name and the sentence of each reason why a clue is left open
steps/          the rules of each step
questions/      what a person is asked when the steps are done

What the steps use to understand one line:

vocabulary.py   the words that the reader knows
screens.py      a terminal's log, as its screen showed it
tokens.py       a line as words, numbers and marks
guesses.py      the codes in a line, however they are written
scores.py       each form of a score
claims.py       a score that is given in names or in a sentence
remarks.py      a score that is followed by a remark
"""

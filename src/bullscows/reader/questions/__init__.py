"""What a person is asked about an input that has been read. Nothing here changes an entry.

About one clue:

problems.py  why a clue is open
wordings.py  which clues have the same wording, so that one answer does for all of them

About the whole text:

doubts.py    such a question, and the answers to choose from
turns.py     whether the first digit of each row is the number of a turn
games.py     which game is meant, if the text has several
numbers.py   what the two numbers of a score mean
legends.py   what the text's prose says about its scores
"""

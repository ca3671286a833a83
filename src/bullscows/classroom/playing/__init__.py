"""Playing a pupil's game with its secret known. The checks judge the games that are played.

runs.py       one run of a program, and what it printed and held
guesses.py    making up a guess that earns a given score
holders.py    the places where a program may keep its secret
discovery.py  finding the question that takes the guess, and which of those places is the secret
player.py     playing any game of that program, and answering its other questions
replies.py    comparing what the program printed, in any language
labels.py     reading a score by the words for bulls and cows
"""

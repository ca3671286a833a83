"""The public answers: what `solve`, `review`, `puzzles` and `strategy` return, and their wording.

solution.py    `solve`: the candidates and the best next guess
advice.py      a solution's list of best guesses, as a table
reasoning.py   the coach's steps, with their text
drawing.py     the grid, the clues to light, and how a guess splits the codes
conflict.py    which clue is wrong, when no code fits
hints.py       the three hints of a turn
review.py      `review`: what each guess lost by choice and gained by luck
figures.py     a review's figures as they are shown, and their sum
comparing.py   one guess beside a better one
lessons.py     what matters most in a review
progress.py    what a player's recent games lost, and whether that is falling
training.py    the costliest positions of those games, to try again
puzzles.py     `puzzles`, and a player's attempt at one
strategy.py    `strategy`: how best play or a bot does against every secret
bots.py        making a strategy of a bot
tracebacks.py  where someone's program went wrong
"""

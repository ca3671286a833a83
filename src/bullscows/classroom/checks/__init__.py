"""The checks. Each is a function that takes a `Player`, and yields faults and doubts.

A check yields one finding for each kind of problem, and passes if it finds nothing. It judges only
its own rule, so it leaves out any game that another check's fault would spoil. For example, `count`
leaves out a game that the secret fails to win. With no game left, the check is blocked.

secret.py     the secrets are legal, varied and hidden
scores.py     every score is true, also for a guess that starts with 0
refusals.py   a bad entry gets a message and no score
win.py        the right guess, and no other, wins
limit.py      a game takes as many guesses as it should
giving_up.py  `exit` shows the secret and ends the game
endings.py    reading the end of a game, for the checks of a win, a limit and `exit`
count.py      a win shows the number of guesses
wording.py    the strict assignment's own lines
functions.py  the strict assignment's five functions
"""

"""The rules of a move, in every mode. Nothing here touches a file, a clock or the solver.

moves.py      everything that can happen in a game
pictures.py   what the coach draws beside a hint
traits.py     the table of modes: what each is called, and how it differs
state.py      a game of any mode, as one immutable value
fit.py        whether a code fits the clues, and why not
solo.py       the plain game; every other mode's file defines only what differs from it
modes.py      `apply`, which makes a move by the file of the game's mode
evil.py, crack.py, duel.py, group.py    the other modes

Where a game's secret comes from:

secret.py     chance, a seed, or the date
challenge.py  a friend's token
"""

"""Marking the assignment and measuring bots: the only code that runs anyone else's.

program.py     pupils' files, each run in a process that can be stopped
child.py       that process, which is the program's keyboard and screen
marking.py     `mark`: the checks, and what a failed one says
functions.py   trying the five functions
player.py      playing a pupil's game, to lose and to win
screen.py      reading scores and secrets in what it prints
wording.py     the lines that the assignment asks for
contest.py     measuring bots' files
"""

"""What runs inside the interpreter, beside a pupil's program. Nothing here judges it.

jobs.py       playing a game, and calling a function
contest.py    measuring a bot
script.py     running a file afresh, any number of times
program.py    running a pupil's file afresh
screen.py     its standard output
keyboard.py   its standard input, which answers its questions
watch.py      counting its work, and stopping it at its line if it hangs
world.py      the clock, the random numbers and the terminal that a game gets
variables.py  the digits that it holds, among which is its secret

The sandbox has only these files and the few that `interpreter.SOURCES` names, so an import contract
in pyproject.toml keeps them from importing others.
"""

"""What runs inside the interpreter, beside a pupil's program. It reports, and does not judge.

jobs.py       the jobs: playing a game, calling a function, and measuring a bot
contest.py    measuring a bot, in the sandbox or outside it
script.py     running a file afresh, any number of times
program.py    running a pupil's file, with its folder put back as it was handed in
screen.py     the program's standard output
keyboard.py   the program's standard input, which answers its questions
watch.py      counting the program's work, and stopping it at its line if it hangs
world.py      the clock, the random numbers and the terminal that a game gets
variables.py  finding all the digits in the program's memory, among which is its secret

Of our own code, the sandbox has only these files and the few that `interpreter.SOURCES` names. An
import contract in pyproject.toml keeps these files from importing any others.
"""

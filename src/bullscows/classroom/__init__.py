"""Marking the assignments and measuring bots: the only code that runs anyone else's.

assignment.py   the assignments, each with its rules and its weighted checks
marking.py      running the checks on one pupil's work, to give verdicts and a grade
report.py       the verdicts and the grade, as a report for the pupil
excerpts.py     samples of what a program prints, for the teacher to judge
findings.py     what a check can find, such as a fault or a doubt
checks/         the checks, each a few scripted games
playing/        finding a program's secret, playing its game, and reading its replies
downloads/      whose files are whose, in a download from a school's platform

What a teacher does with a class's marks:

starters.py     the starter files that pupils are given
decisions.py    the teacher's own verdicts, grades and comments, and where they are kept
marked_class.py telling apart pupils with the same name, and finding identical programs
handouts.py     the CSV, and the reports in a platform's zip
gradebooks.py   filling in a platform's own sheet of grades

The checks ask a `Runner` to do jobs, such as one run of a game, and do not know how it does them:

protocol.py     what a job is, and its limits
sandbox.py      the runner on a computer: an interpreter in WebAssembly for each pupil
interpreter.py  building that interpreter, once
in_browser.py   the runner on the static site, in the pupil's own browser
recording.py    a runner that remembers another runner's results
backstops.py    what the marker says of a job that a runner had to stop from outside
inside/         what runs inside the interpreter, beside the pupil's program
"""

"""The game in a browser: Flask routes over the same referee, analysis and store as the terminal.

The application:

app.py          puts it together, and turns errors into pages
site.py         what its host gives it, and its caps
guards.py       what is checked before every request
refusal.py      how a request is turned down
languages.py    the language that a request is answered in
mending.py      addresses that were spoilt on their way
visitor.py      the player behind a request, and what the request asks for
rules_form.py   the rules that it asks for, and the form for rules with no name
templating.py   the templates, and what they can call on
pictures.py     what they need to draw the coach's grid and pegs
games.py        the address of each way to play
moves.py        a game's page, and the moves that its form sends
review.py       a game's review, with charts.py
solver.py       the solver page
puzzle.py       puzzles, with worksheet.py
records.py      history, export and import
progress.py     statistics and training
check.py        Check my program, which only the static site can do
tasks.py        each assignment's page, and its starter
groups.py       group games, with standings.py

The server that hosts it:

server.py       its processes, on Granian
gateway.py      from Granian to Flask
addresses.py    the addresses by which it is reached
pool.py         worker processes for slow jobs

Its other host is `static_site/`, inside the player's browser.
"""

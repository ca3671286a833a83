"""Keeping games: their stored form, the database, export files and statistics.

record.py     a game as JSON, which is read back by replaying its moves
pictures.py   the same for a hint's picture
games.py      one player's games in the database
database.py   the connection to SQLite, and what can go wrong with it
disk.py       its file: opening it, keeping it private, and whether it is on a network share
repair.py     rebuilding it when it is damaged
schema.py     its tables, version by version
stats.py      wins, averages and streaks
transfer.py   export files
copies.py     which to keep, of copies of one game that were played in different places
version1.py   the moves of a game that the first release stored
groups.py     groups, their rounds and their members
seats.py      the games that a group's table shows, which no import can reach
names.py      nicknames, and the names of groups
"""

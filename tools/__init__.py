"""Commands for maintainers.

build_books.py   `make books`
dependencies.py  what pip installs, on a computer for which some packages have no wheel
"""

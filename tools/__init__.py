"""Commands for maintainers.

build_books.py   `make books`
"""

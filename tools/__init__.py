"""Commands for maintainers.

build_books.py   `make books`
build_site.py    `make site`, from the files in site/
"""

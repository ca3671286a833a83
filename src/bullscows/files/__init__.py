"""The plain formats of the files that people give us, and that we give them.

documents.py    a file's bytes as text, or as a JSON document with a version
spreadsheet.py  a table as a CSV file that a spreadsheet opens safely
"""

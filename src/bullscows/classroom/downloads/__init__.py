"""Whose files are whose, in a folder or a zip as a school's platform gives it.

listing.py      the files of a folder or a zip, by path
platforms.py    how each platform names the files in its download
classes.py      finding the class in a folder or a zip, and the platform that it is from
rows.py         sharing a download's entries among its pupils
submissions.py  one pupil's files, ready for the sandbox
sources.py      getting the Python out of a text file, a notebook or a web page

An *entry* is a file or a folder at the top of a download. A *row* is one pupil's work for one
assignment, which becomes a row in the table of marks.
"""

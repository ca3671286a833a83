"""`make site`, which builds the static site in a checkout. None of this runs for a player.

__main__.py        the command
site.py            writes the site's files
first_screen.py    the shell, and the parts with which it plays before Python has arrived
packs.py           Python and its libraries, sorted into downloads by when they are needed
language_packs.py  what that Python needs for each language
compile.mjs        compiles that Python, in Pyodide
imports.py         finds which modules each kind of page uses, in Pyodide too
licences.py        the licences of all that the site holds
folders.py         where the build finds things
package.json       the versions of Pyodide and of the build's tools
"""

"""The static site: the whole game as plain files, which any web host can serve.

The player's browser runs the Flask application of `web/` itself, in Pyodide. One real page, the
shell, shows each page that the application makes. docs/internals/site.md explains the design.

The shell's scripts are in `page/`. Start with the first, which imports the rest:

shell.js           turns links and forms into requests, and shows the pages that answer them
address.js         the application's address, which stands behind the # of the shell's own
notices.js         the notices about loading, failures and storage
language.js        changes the shell's language
first-screen.js    plays a classic game until Python has arrived
classic.js         the classic rules, for that first screen
waiting.js         keeps a guess that has to wait for a download
packs.js           downloads Python and our code
application.js     starts the application's worker, and sends it each request
offline.js         makes the site ready for use offline
check.js           the page Check my program

What runs beside the page is in `workers/`:

worker.js          runs the application, and stores its database in the browser
checker.js         marks a pupil's program
python.js          starts Pyodide, for both of those
service-worker.js  serves the site when there is no network
keep.js            fills the cache from which it does that

What the application's worker runs first, in Python:

host.py            answers a request with no server, and keeps the database's file
later_packs.py     finds the modules that arrive in later downloads

`make site` runs `building/`, which has its own map. It also uses these:

templates/         shell.html, which is the shell, and part.html, which is one part of it
assets/            icon-192.png, icon-512.png, manifest.json and licences.txt
"""

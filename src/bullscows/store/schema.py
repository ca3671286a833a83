"""The database's tables, and the steps from each version to the next."""

import sqlite3

from bullscows.store.record import derived_id

# Every step can be run again without harm, because a backup restored from `.dump` has lost its
# version. `record` holds the game, and the other columns repeat parts of it for the indexes.
STEPS = {
    1: """
        CREATE TABLE IF NOT EXISTS games (
            player TEXT NOT NULL, id TEXT NOT NULL, revision INTEGER NOT NULL, record TEXT NOT NULL,
            started TEXT NOT NULL, updated TEXT NOT NULL, rules TEXT NOT NULL,
            outcome TEXT NOT NULL, guesses INTEGER NOT NULL, counted INTEGER NOT NULL,
            streak_day TEXT, PRIMARY KEY (player, id));
        CREATE INDEX IF NOT EXISTS by_start ON games (player, started);
        CREATE INDEX IF NOT EXISTS by_update ON games (player, updated);
        CREATE INDEX IF NOT EXISTS unfinished ON games (player, updated)
            WHERE outcome = 'unfinished';
        CREATE INDEX IF NOT EXISTS results ON games (player, counted, rules, outcome, guesses);
        CREATE INDEX IF NOT EXISTS dailies ON games (player, streak_day)
            WHERE streak_day IS NOT NULL;
    """,
    # Records now hold moves. An older one gets them when it is read, so no row is rewritten here.
    2: """
        CREATE TABLE IF NOT EXISTS copies (
            player TEXT NOT NULL, original TEXT NOT NULL, id TEXT NOT NULL,
            PRIMARY KEY (player, original, id));
        CREATE TABLE IF NOT EXISTS groups (
            id TEXT PRIMARY KEY, host TEXT NOT NULL, rules TEXT NOT NULL, secret TEXT NOT NULL,
            hints_allowed INTEGER NOT NULL, started TEXT NOT NULL, ended INTEGER NOT NULL);
        CREATE TABLE IF NOT EXISTS members (
            number INTEGER PRIMARY KEY AUTOINCREMENT, group_id TEXT NOT NULL, player TEXT NOT NULL,
            nickname TEXT NOT NULL, UNIQUE (group_id, player));
    """,
    # A group now has rounds, and its games live apart. Version 2's two tables stay, empty, to
    # take the rows that are salvaged from a damaged file of that version.
    3: """
        CREATE TABLE IF NOT EXISTS group_details (
            id TEXT PRIMARY KEY, host TEXT NOT NULL, name TEXT NOT NULL, closed INTEGER NOT NULL);
        CREATE TABLE IF NOT EXISTS group_rounds (
            group_id TEXT NOT NULL, number INTEGER NOT NULL, rules TEXT NOT NULL,
            secret TEXT NOT NULL, hints_allowed INTEGER NOT NULL, started TEXT NOT NULL,
            ended INTEGER NOT NULL, PRIMARY KEY (group_id, number));
        CREATE TABLE IF NOT EXISTS group_members (
            number INTEGER PRIMARY KEY AUTOINCREMENT, group_id TEXT NOT NULL, player TEXT NOT NULL,
            nickname TEXT NOT NULL, removed INTEGER NOT NULL, UNIQUE (group_id, player));
        CREATE TABLE IF NOT EXISTS group_games (
            player TEXT NOT NULL, id TEXT NOT NULL, group_id TEXT NOT NULL, round INTEGER NOT NULL,
            record TEXT NOT NULL, updated TEXT NOT NULL, handed_over INTEGER NOT NULL,
            loss REAL, luck REAL, exact INTEGER, PRIMARY KEY (player, id));
        CREATE INDEX IF NOT EXISTS by_round ON group_games (group_id, round, player);

        INSERT OR IGNORE INTO group_details SELECT id, host, '', 0 FROM groups;
        INSERT OR IGNORE INTO group_rounds
            SELECT id, 1, rules, secret, hints_allowed, started, ended FROM groups;
        INSERT OR IGNORE INTO group_members SELECT *, 0 FROM members;
        INSERT OR IGNORE INTO group_games
            SELECT player, games.id, groups.id, 1, record, updated,
                outcome = 'won' OR (ended AND outcome != 'unfinished'), NULL, NULL, NULL
            FROM groups CROSS JOIN games ON games.id = derived_id('group', groups.id);
        DELETE FROM games WHERE (player, id) IN (
            SELECT player, id FROM group_games
            WHERE NOT handed_over AND group_id IN (SELECT id FROM groups));
        DELETE FROM groups;
        DELETE FROM members;
    """,
    # When each member came. An earlier one is taken to have come for their first game, in time.
    4: """
        CREATE TABLE IF NOT EXISTS group_arrivals (
            group_id TEXT NOT NULL, player TEXT NOT NULL, first_round INTEGER NOT NULL,
            late INTEGER NOT NULL, PRIMARY KEY (group_id, player));
        CREATE INDEX IF NOT EXISTS by_member ON group_members (player);

        INSERT OR IGNORE INTO group_arrivals
            SELECT group_id, player, min(round), 0 FROM group_games GROUP BY group_id, player;
        INSERT OR IGNORE INTO group_arrivals
            SELECT group_id, player, max(group_rounds.number + ended), 0
            FROM group_members JOIN group_rounds USING (group_id) GROUP BY group_id, player;
    """,
    # Reviews are kept whole, and so the figures in group_games are no longer used.
    5: """
        CREATE TABLE IF NOT EXISTS reviews (
            game TEXT PRIMARY KEY, review TEXT NOT NULL, exact INTEGER NOT NULL);
    """,
}
VERSION = max(STEPS)
LAST_VERSION = 255  # No release will have a higher one, so a file that states one is damaged.


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def is_newer(connection: sqlite3.Connection) -> bool:
    """Whether a later release than this one wrote the database."""
    return VERSION < version(connection) <= LAST_VERSION


def migrate(connection: sqlite3.Connection) -> None:
    connection.create_function("derived_id", 2, derived_id, deterministic=True)
    steps = "".join(step for number, step in STEPS.items() if number > version(connection))
    connection.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {VERSION}; COMMIT")

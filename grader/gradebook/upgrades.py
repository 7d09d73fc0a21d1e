"""The steps of `schema.MIGRATIONS` that SQL alone cannot take. They use no type that may change later."""

from __future__ import annotations

import json
import sqlite3

_ACCOUNTS = ("canvas", "canvas_anonymous", "moodle", "brightspace")


def type_identities(db: sqlite3.Connection) -> None:
    """Version 1 kept a person's ids, the sender's key and the LMS's file names in one map."""
    for row, text in db.execute("SELECT id, submission FROM students").fetchall():
        try:
            record = json.loads(text)
            old = dict(record["identity"])
        except (ValueError, TypeError, LookupError):
            continue  # reading it says that it is damaged
        record["identity"] = {
            name: old.get(name, "") for name in ("username", "email", "sid", "stem", "section")
        }
        record["identity"]["accounts"] = {name: old[name] for name in _ACCOUNTS if name in old}
        record["listed"] = old["roster"] == "listed" if "roster" in old else None
        if "key" in old:
            source, _, sender = old["key"].partition(":")
            prefix = "canvas_file:"
            uploads = {name.removeprefix(prefix): old[name] for name in old if name.startswith(prefix)}
            uploads |= {"": old["moodle_folder"]} if source == "moodle" and "moodle_folder" in old else {}
            flags = source == "canvas"
            record["origin"] = {
                "source": source,
                "sender": sender,
                "uploads": uploads,
                "flags_lateness": flags,
            }
        db.execute("UPDATE students SET submission = ? WHERE id = ?", (json.dumps(record), row))

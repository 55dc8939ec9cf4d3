"""Invented bills, with text that is unlike from one seed to the next."""

import json
import random

from invented import bill_xml

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
SHORT_TITLE = "This Act may be cited as the “{} Act of 2187”."
EFFECTIVE = "This Act and the amendments made by this Act shall take effect 90 days after the date of the enactment of this Act."


def pick(rows, *fields):
    return [tuple(getattr(row, field) for field in fields) for row in rows]


def prose(seed, words=80):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices(_SYLLABLES, k=3)) for _ in range(words)) + "."


def reworded(text, every=7):
    words = text.split()
    return " ".join(f"other{n}" if n % every == 3 else word for n, word in enumerate(words))


def version(name, date, *sections):
    """A section is its text, a list of its subsections, or a heading with either."""
    body = ""
    for number, section in enumerate(sections, 1):
        heading, text = section if isinstance(section, tuple) else ("", section)
        if isinstance(text, list):
            text = "".join(
                f"<subsection><enum>({letter})</enum><text>{part}</text></subsection>"
                for letter, part in zip("abcdefgh", text, strict=False)
            )
        else:
            text = f"<text>{text}</text>"
        body += f"<section><enum>{number}.</enum><header>{heading}</header>{text}</section>"
    return {f"BILLS-{name}.xml": bill_xml(f"<legis-body>{body}</legis-body>", date)}


def status(bill, sponsor="Ames, Ada", votes=(), law=None, congress=200):
    """`votes` are like "h 2187-05-01", and `law` is its number and date."""
    data = {
        "bill_id": f"{bill}-{congress}",
        "sponsor": {"name": sponsor} if isinstance(sponsor, str) else sponsor,
        "actions": [
            {"type": "vote", "where": vote[0], "result": "pass", "acted_at": vote[2:]}
            for vote in votes
        ],
    }
    if law:
        data["enacted_as"] = {"congress": str(congress), "law_type": "public", "number": law[0]}
        data["history"] = {"enacted_at": law[1]}
    return {f"{congress}{bill}.json": json.dumps(data)}

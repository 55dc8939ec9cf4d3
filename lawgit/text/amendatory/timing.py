"""The day on which a bill's words say that an amendment takes effect."""

import calendar
import re
from datetime import date, timedelta

from lawgit.model.dates import WRITTEN_DATE, written_dates

_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()
_COUNTS = {word: count for count, word in enumerate(_WORDS, 1)}
_COUNTS |= {"eighteen": 18, "thirty": 30, "sixty": 60, "ninety": 90}
_ENACTMENT = (
    r"(?:the )?(?:date of (?:the |its )?)?enactment(?: of this (?:Act|\w+(?: resolution)?)|(?! of))"
)
_DAY = rf"(?P<written>{WRITTEN_DATE})|(?P<enactment>{_ENACTMENT})"
_COUNT = rf"(?P<count>\d+|{'|'.join(_COUNTS)})[ -](?P<unit>day|month|year)s?"
_WHEN = re.compile(
    rf"(?:{_COUNT} (?:period beginning on|after|following) "
    r"|the first day of the first (?P<first>month|(?:calendar|fiscal) year) "
    r"(?:beginning|that begins) after "
    r"|(?P<after>(?<!on or )after ))?"
    rf"(?:{_DAY})"
)
_VERB = re.compile(r"(?i)effective|takes? effect|apply|^(?:as of|on|upon|beginning)")
# Words that make the day hang on something else.
_UNCERTAIN = re.compile(r"\b(?:earlier|later|if|unless|on which|before|through|first day)\b")


def effective_date(words: str, enacted: str | None) -> str | None:
    """The first day in force; None if the words do not fix it, or it hangs on an unknown day.

    A rule that applies to what happens after a day is in force from the next.
    """
    verb = _VERB.search(words)
    when = verb and _WHEN.search(words, verb.end())
    if not verb or not when or _UNCERTAIN.search(words, verb.end(), when.start()):
        return None
    days = written_dates(when["written"]) if when["written"] else [enacted]
    if not (days and days[0]):
        return None
    try:
        return _counted(date.fromisoformat(days[0]), when).isoformat()
    except (ValueError, OverflowError):  # Past the year 9999.
        return None


def _counted(day: date, when: re.Match[str]) -> date:
    if when["first"] == "month":
        return _months_after(day.replace(day=1), 1)
    if when["first"]:
        start = date(day.year, 10 if when["first"] == "fiscal year" else 1, 1)
        return start if start > day else start.replace(year=day.year + 1)
    if not when["count"]:
        return day + timedelta(days=bool(when["after"]))
    count = _COUNTS.get(when["count"]) or int(when["count"])
    if when["unit"] == "day":
        return day + timedelta(days=count)
    return _months_after(day, count * (12 if when["unit"] == "year" else 1))


def _months_after(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))

"""Turn a period in words into the moment when it began.

The result decides what is deleted, and dateparser finds a date in almost anything: to it "to" is
yesterday and "7" is July. So only plainly unambiguous shapes are accepted.
"""

import re
from datetime import datetime

from dateutil.parser import isoparse
from dateutil.relativedelta import relativedelta

_EXAMPLES = 'write it like "30 days", "last week", "3 months" or "2026-01-01"'
_LEAD = re.compile(r"^(?:(?:older than|more than|over|before|since|the|last|past) )*")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPAN = re.compile(rf"(\d{{1,5}}|(?:an?|{'|'.join(_NUMBERS)})(?= )) ?([a-z]+)(?:,? (?:and )?|$)")
_UNITS = {
    **dict.fromkeys(("min", "minute"), relativedelta(minutes=1)),
    **dict.fromkeys(("h", "hr", "hour"), relativedelta(hours=1)),
    **dict.fromkeys(("d", "day"), relativedelta(days=1)),
    **dict.fromkeys(("w", "wk", "week"), relativedelta(weeks=1)),
    **dict.fromkeys(("mo", "month"), relativedelta(months=1)),
    **dict.fromkeys(("y", "yr", "year"), relativedelta(years=1)),
}
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([t ]\d\d:\d\d\S*)?")
_WORDED_DATE = re.compile(
    r"(\d\d?(st|nd|rd|th)? [a-z]{3,9}|[a-z]{3,9} \d\d?(st|nd|rd|th)?),? \d{4}"
)


def start_of(period: str, now: datetime) -> datetime:
    """`now` must carry a time zone. Raises ValueError for a doubtful or future period."""
    words = " ".join(period.lower().strip(" \"'").split())
    if re.fullmatch(r"\d+ ?m", _LEAD.sub("", words)):
        raise ValueError(f'"{period}" could be minutes or months; spell the unit out')
    try:
        start = _read(words, now)
    except (ValueError, OverflowError):
        start = None
    if start is None:
        raise ValueError(f'cannot be sure what "{period}" means; {_EXAMPLES}')
    if start >= now:
        raise ValueError(f'"{period}" does not begin in the past; {_EXAMPLES}')
    return start


def _read(words: str, now: datetime) -> datetime | None:
    bare = _LEAD.sub("", words).removesuffix(" ago").removesuffix(" old")
    if bare == "yesterday":
        return (now - _UNITS["day"]).replace(hour=0, minute=0, second=0, microsecond=0)
    if _ISO_DATE.fullmatch(bare):
        return isoparse(bare.upper()).astimezone()
    if _WORDED_DATE.fullmatch(bare):
        import dateparser  # takes half a second to import

        date = dateparser.parse(bare, languages=["en"], settings={"STRICT_PARSING": True})
        return date.astimezone() if date else None
    if re.search(r"\b(last|past) (hour|day|week|month|year)$", words):
        bare = f"1 {bare}"
    if not bare or _SPAN.sub("", bare):
        return None
    for count, unit in _SPAN.findall(bare):
        if (length := _UNITS.get(unit) or _UNITS.get(unit.removesuffix("s"))) is None:
            return None
        now -= length * _number(count)
    return now


def _number(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS.index(word) + 1 if word in _NUMBERS else 1

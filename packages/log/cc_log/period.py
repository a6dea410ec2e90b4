"""Turn a period in words into the moment when it began, or will end.

The result decides what is deleted, and dateparser finds a date in almost anything: to it "to" is
yesterday and "7" is July. So only plainly unambiguous shapes are accepted.
"""

import re
from contextlib import suppress
from datetime import datetime

from dateutil.parser import isoparse
from dateutil.relativedelta import relativedelta

# By the way in which time is counted.
_EXAMPLES = {
    -1: 'write it like "30 days", "last week", "3 months" or "2026-01-01"',
    1: 'write it like "10 minutes", "2 hours", "tomorrow" or "2030-01-01"',
}
_LEADS = {
    -1: re.compile(r"^(?:(?:older than|more than|over|before|since|the|last|past) )*"),
    1: re.compile(r"^(?:(?:for|until|the|next) )*"),
}
_DAYS = {-1: {"yesterday": -1}, 1: {"today": 0, "tomorrow": 1}}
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
    if (start := _moment(period, now, -1)) >= now:
        raise ValueError(f'"{period}" does not begin in the past; {_EXAMPLES[-1]}')
    return start


def end_of(period: str, now: datetime) -> datetime:
    """The same, counted forward. A day lasts to its end, and may be over."""
    return _moment(period, now, 1)


def _moment(period: str, now: datetime, way: int) -> datetime:
    words = " ".join(period.lower().strip(" \"'").split())
    if re.fullmatch(r"\d+ ?m", _LEADS[way].sub("", words)):
        raise ValueError(f'"{period}" could be minutes or months; spell the unit out')
    with suppress(ValueError, OverflowError):
        if moment := _read(words, now, way):
            return moment
    raise ValueError(f'cannot be sure what "{period}" means; {_EXAMPLES[way]}')


def _read(words: str, now: datetime, way: int) -> datetime | None:
    bare = _LEADS[way].sub("", words)
    bare = bare.removesuffix(" ago").removesuffix(" old") if way < 0 else bare
    if date := _date(bare, now, way):
        return date + _UNITS["day"] if way > 0 and ":" not in bare else date
    if re.search(r"\b(last|past|next) (hour|day|week|month|year)$", words):
        bare = f"1 {bare}"
    if not bare or _SPAN.sub("", bare):
        return None
    for count, unit in _SPAN.findall(bare):
        if (length := _UNITS.get(unit) or _UNITS.get(unit.removesuffix("s"))) is None:
            return None
        now += length * _number(count) * way
    return now


def _date(words: str, now: datetime, way: int) -> datetime | None:
    if (days := _DAYS[way].get(words)) is not None:
        return (now + _UNITS["day"] * days).replace(hour=0, minute=0, second=0, microsecond=0)
    if _ISO_DATE.fullmatch(words):
        return isoparse(words.upper()).astimezone()
    if _WORDED_DATE.fullmatch(words):
        import dateparser  # takes half a second to import

        date = dateparser.parse(words, languages=["en"], settings={"STRICT_PARSING": True})
        return date.astimezone() if date else None
    return None


def _number(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS.index(word) + 1 if word in _NUMBERS else 1

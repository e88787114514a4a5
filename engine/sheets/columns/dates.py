"""Dates and lengths of time as people write them."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.table.spelling import folded

Order = Literal["day-first", "month-first"]

MOST_HOURS = 4

_MONTHS = (
    "january januar janvier enero ene januari", "february februar fevrier febrero februari",
    "march marz mars marzo marts maart mrt", "april avril abril", "may mai mayo maj mei", "june juni juin junio",
    "july juli juillet julio", "august aout agosto augustus", "september septembre septiembre",
    "october oktober octobre octubre", "november novembre noviembre", "december dezember decembre diciembre",
)  # fmt: skip
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TIME = re.compile(
    r"(?:(?<=\d)t|[ ,]+(?:at )?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|utc|[+-]\d\d:?\d\d)?$"
)


class Readings(NamedTuple):
    """What a text means with the day first, and with the month first. Both are None if it is no date."""

    day_first: dt.date | None = None
    month_first: dt.date | None = None

    @property
    def ambiguous(self) -> bool:
        return bool(self.day_first and self.month_first and self.day_first != self.month_first)

    def taken(self, order: Order | None) -> dt.date | None:
        return self.month_first if self.ambiguous and order == "month-first" else self.day_first or self.month_first


def _date(year: int, month: int, day: int) -> dt.date | None:
    year += 0 if year > 99 else 2000 if year < 70 else 1900
    try:
        return dt.date(year, month, day) if 1950 <= year <= 2200 else None
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def readings(text: str) -> Readings:
    text = unicodedata.normalize("NFKD", _TIME.sub("", folded(text[:80]))).encode("ascii", "replace").decode()
    if match := re.fullmatch(r"([3-6][0-9]{4})(?:[.,][0-9]+)?", text):
        serial = dt.date(1899, 12, 30) + dt.timedelta(int(match[1]))
        return Readings(serial, serial)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(?:\.0)?$", r"\1-\2-\3", re.sub(r"(?<=[a-z])\?", "", text))
    numbers = re.findall(r"[0-9]+", text)
    names = [word for word in re.findall(r"[a-z]{3,}", text) if word != "the"]
    weekdays = {at for word in names for at, name in enumerate(_WEEKDAYS) if name.startswith(word)}
    months = {at for word in names for at, all_ in enumerate(_MONTHS, 1) if re.search(rf"\b{word}", all_)}
    if len(months) + len(weekdays) < len(names) or any(len(number) > 4 for number in numbers):
        return Readings()
    a, b, c, *_ = [*map(int, numbers), 0, 0, 0]
    if len(months) == 1 and len(numbers) == 2:
        day = _date(a, months.pop(), b) if len(numbers[0]) == 4 else _date(b, months.pop(), a)
        return Readings(day, day)
    if months or len(numbers) != 3:
        return Readings()
    if len(numbers[0]) == 4:
        return Readings(_date(a, b, c), _date(a, b, c))
    found = Readings(_date(c, b, a), _date(c, a, b))
    fitting = Readings._make(day if day and day.weekday() in weekdays else None for day in found)
    return fitting if any(fitting) else found


def settled_order(texts: Iterable[str]) -> Order | None:
    """The order that a file's other dates show, if they all show the same."""
    found = [readings(text) for text in texts]
    day_first = any(day and not month for day, month in found)
    month_first = any(month and not day for day, month in found)
    return None if day_first == month_first else "day-first" if day_first else "month-first"


def minutes(text: str, in_hours: bool | None = None) -> float | None:
    """12, "12 min", "11,5", "12:30", "1:15" or "1h 5m". `in_hours` is the first unit of a column of clock times."""
    text = folded(text).replace(",", ".").removeprefix("about ").lstrip("~ ")
    if match := re.fullmatch(r"(\d{1,3}):(\d\d)(?::(\d\d))?(?:\.\d+)?", text):
        first, second, third = (int(part or 0) for part in match.groups())
        # No game takes a minute or half a day. A spreadsheet makes "12:30:00" of twelve and a half minutes.
        in_hours = first <= MOST_HOURS if in_hours is None else in_hours
        return 60 * first + second + third / 60 if in_hours or third else first + second / 60
    number = r"([0-9]{1,5}(?:\.[0-9]+)?)"
    match = re.fullmatch(
        rf"(?:{number} ?h[a-z]* ?)?(?:{number} ?(?:m[a-z]*\.?|')? ?)?(?:(?<=\D){number} ?s[a-z]*)?", text
    )
    if not text or not match:
        return float(text) if re.fullmatch(r"\d(?:\.\d{1,9})?e\+?0?[0-3]", text) else None
    return sum(float(part or 0) * scale for part, scale in zip(match.groups(), (60, 1, 1 / 60), strict=True))

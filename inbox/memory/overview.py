"""How much each field was learned, confirmed and corrected, week by week."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal, get_args

from sqlalchemy import select

from inbox.core import clock
from inbox.core.db import session
from inbox.memory.models import Tally

Event = Literal["learned", "confirmed", "corrected"]
WEEKS = 12


@dataclass(frozen=True, slots=True)
class Week:
    first_day: date
    counts: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())


def tally(field: str, event: Event, at: datetime) -> None:
    place = {"day": at.date(), "field": field, "event": event}
    if row := session.scalar(select(Tally).filter_by(**place)):
        row.count += 1
    else:
        session.add(Tally(**place, count=1))


def weeks_by_field(fields: list[str]) -> dict[str, list[Week]]:
    today = clock.now().date()
    start = today - timedelta(days=today.weekday(), weeks=WEEKS - 1)
    chart = {
        field: [Week(start + timedelta(weeks=week), dict.fromkeys(get_args(Event), 0)) for week in range(WEEKS)]
        for field in fields
    }
    for row in session.scalars(select(Tally).where(Tally.day.between(start, today), Tally.field.in_(fields))):
        chart[row.field][(row.day - start).days // 7].counts[row.event] += row.count
    return chart

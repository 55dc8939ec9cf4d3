"""When each campaign's comments came, and from how many submitters."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from lawgit.reuse.arrays import Ints
from lawgit.reuse.corpus import UNKNOWN, Roll
from lawgit.reuse.results import CampaignDay


def iso_day(day: int) -> str | None:
    return None if day == UNKNOWN else datetime.date.fromordinal(day).isoformat()


class Timeline:
    """Campaigns are numbered from 1 here, and 0 stands for the comments in none."""

    def __init__(self, roll: Roll, campaign_of_text: Ints) -> None:
        self._comments: dict[int, Counter[int]] = defaultdict(Counter)  # By campaign, then day.
        self._people: dict[int, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
        if not any(roll.days) and not any(roll.submitters):
            return
        campaigns = (campaign_of_text + 1).tolist()
        people = [" ".join(sorted(re.findall(r"\w+", name.casefold()))) for name in roll.names]
        for number, copies, day, submitter in zip(
            roll.numbers, roll.copies, roll.days, roll.submitters, strict=True
        ):
            campaign = campaigns[number] if number >= 0 else 0
            if day != UNKNOWN:
                self._comments[campaign][day] += copies
            if submitter != UNKNOWN:
                self._people[campaign][day].add(people[submitter])

    def days(self, campaign: int) -> list[CampaignDay]:
        rows, so_far = [], 0
        for day, comments in sorted(self._comments[campaign].items()):
            so_far += comments
            date, people = datetime.date.fromordinal(day), self._people[campaign][day]
            rows.append(
                CampaignDay(campaign or None, str(date), comments, so_far, len(people) or None)
            )
        return rows

    def all_days(self) -> Iterator[CampaignDay]:
        for campaign in sorted(self._comments, key=lambda number: (not number, number)):
            yield from self.days(campaign)

    def submitters(self, campaign: int) -> int | None:
        """Distinct names, whatever their letter case, punctuation or order of words."""
        return len(set().union(*self._people[campaign].values())) or None

"""The publisher's list of release points, which alone gives their true dates."""

import html
import re
from typing import Any

from lawgit.errors import InputError
from lawgit.model.dates import iso_date, numeric_date
from lawgit.model.editions import RELEASE_POINT, ReleasePoint
from lawgit.readers.documents import ReleasePointList
from lawgit.readers.heads import title_number

LINK = rf"usc-rp@({RELEASE_POINT})\.htm"


def read_page(page: str) -> ReleasePointList:
    released = re.sub(r"(?s)<!--.*?-->", "", page)
    points = []
    for link in re.finditer(rf"(?s){LINK}[^>]*>(.*?)</a>", released):
        text = html.unescape(link[6])
        printed = re.search(r"(\d\d?)/(\d\d?)/(\d{4})", text)
        titles = re.findall(r"\b\d\d?[Aa]?\b", text.partition("affecting")[2])
        if printed and (date := iso_date(printed[3], printed[1], printed[2])):
            points.append(ReleasePoint(link[1], date, [title_number(title) for title in titles]))
    return ReleasePointList(points)


def read_json(data: dict[str, Any]) -> ReleasePointList:
    try:
        return ReleasePointList(
            [
                ReleasePoint(
                    point["name"], date, [title_number(t) for t in point["titlesAffected"]]
                )
                for point in data["releasePoints"]
                if re.fullmatch(RELEASE_POINT, point["name"])
                and (date := numeric_date(point["date"]))
            ]
        )
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"it is not a list of release points as expected ({error!r}).") from None

"""Small bar charts, as numbers for the template to draw. No I/O."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kubedns_restapi.console.series import RCODE_NAMES, SLOT_SECONDS, Slot

HEIGHT = 100
_LEAST_HEIGHT = 2  # A single failure among many replies must show.


class Bar(NamedTuple):
    """One rectangle of a chart. `start` is the time of its slot, and `text` is its tooltip."""

    column: int
    top: float
    height: float
    style: str
    start: int
    text: str


class Chart(NamedTuple):
    """A chart under a headline, which is the `figure` followed by the `note`."""

    title: str
    figure: str
    note: str
    scale: str  # what the full height stands for
    bars: list[Bar]
    legend: Sequence[tuple[str, str]] = ()  # styles, each with its text


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return "under 1 ms"
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:,.1f} s"


def charts(slots: Sequence[Slot]) -> list[Chart]:
    return [_queries(slots), _rcodes(slots), _delays(slots)]


def _queries(slots: Sequence[Slot]) -> Chart:
    counts = [sum(slot.replies) for slot in slots]
    bars = _bars(slots, counts, "queries", lambda count: f"{count:,.0f} queries")
    rate = max(counts) / SLOT_SECONDS
    scale = f"{rate:,.0f}/s" if rate >= 10 else f"{rate:.2g}/s"
    return Chart("Queries", f"{sum(counts):,.0f}", "in 30 minutes", f"peak {scale}", bars)


def _rcodes(slots: Sequence[Slot]) -> Chart:
    bars = []
    for column, slot in enumerate(slots):
        total = sum(slot.replies)
        present = [(name, count) for name, count in zip(RCODE_NAMES, slot.replies, strict=True) if count]
        top, room = float(HEIGHT), HEIGHT - _LEAST_HEIGHT * len(present)
        for name, count in present:
            height = _LEAST_HEIGHT + room * count / total
            top -= height
            bars.append(Bar(column, top, height, name.lower(), slot.start, f"{count:,.0f} {name}"))
    totals = [sum(column) for column in zip(*(slot.replies for slot in slots), strict=True)]
    legend = [
        (name.lower(), f"{name} {total:,.0f}")
        for name, total in zip(RCODE_NAMES, totals, strict=True)
        if total
    ]
    # The share is rounded down, so that 100% means all.
    figure = f"{1000 * totals[0] // sum(totals) / 10:g}%" if bars else "None"
    return Chart("Response codes", figure, "NOERROR" if bars else "so far", "", bars, legend)


def _delays(slots: Sequence[Slot]) -> Chart:
    delays = [slot.delay for slot in slots]
    bars = _bars(slots, delays, "delay", duration)
    figure, note = (bars[-1].text, "lately") if bars else ("None", "so far")
    return Chart("Change to answer", figure, note, f"peak {duration(max(delays))}", bars)


def _bars(
    slots: Sequence[Slot], values: Sequence[float], style: str, describe: Callable[[float], str]
) -> list[Bar]:
    bars, peak = [], max(values)
    for column, (slot, value) in enumerate(zip(slots, values, strict=True)):
        if value:
            height = max(HEIGHT * value / peak, _LEAST_HEIGHT)
            bars.append(Bar(column, HEIGHT - height, height, style, slot.start, describe(value)))
    return bars

"""Templates to HTML. Every value is escaped, and no template says otherwise."""

import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from kubedns_common.api.keys import ZONE_KINDS, Key
from kubedns_restapi.console import charts, pages, records, series, zones
from kubedns_restapi.console.access import PREFIX
from kubedns_restapi.history.schema import GAP_TEXTS
from kubedns_restapi.insight.schema import ObjectName


def _zone_path(zone: Key | ObjectName) -> str:
    return f"{PREFIX}/zones/" + "/".join(
        quote(each, safe="") for each in (zone.namespace, zone.kind, zone.name)
    )


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


_TEMPLATES = Environment(
    loader=PackageLoader("kubedns_restapi.console"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "zone_path": _zone_path,
    "counted": _counted,
    "grouped": "{:,}".format,
    "utc": lambda seconds, form="%H:%M:%S": time.strftime(form, time.gmtime(seconds)),
    "plain_time": lambda text: text.replace("T", " ").replace("Z", " UTC"),
    "domain": lambda name: name.removesuffix(".") or ".",
}
_TEMPLATES.globals |= {
    "PREFIX": PREFIX,
    "CHART_HEIGHT": charts.HEIGHT,
    "GAP_TEXTS": GAP_TEXTS,
    "MAX_CHANGES": pages.MAX_CHANGES,
    "MAX_PROBLEMS": zones.MAX_PROBLEMS,
    "PAGE_NAMES": records.PAGE_NAMES,
    "PAGE_ZONES": zones.PAGE_ZONES,
    "SLOTS": series.SLOTS,
    "ZONE_KINDS": ZONE_KINDS,
}


def render(template: str, values: Mapping[str, Any]) -> str:
    return _TEMPLATES.get_template(template).render(values)

"""What an HTTP request asks for."""

import json
import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl

from kubedns_restapi.registration.errors import Code, EtcdError

MAX_TTL = 2**31 - 1
FORM = "application/x-www-form-urlencoded"

_TRUE, _FALSE = ("1", "t", "T", "true", "TRUE", "True"), ("0", "f", "F", "false", "FALSE", "False")


@dataclass(frozen=True)
class Command:
    """A request to /v2/keys, with etcd's parameters as its fields."""

    method: str
    key: str
    value: str
    ttl: int | None
    dir: bool
    recursive: bool
    refresh: bool
    prev_exist: bool | None
    prev_value: str
    prev_index: int
    no_value_on_success: bool

    @property
    def compares(self) -> bool:
        return bool(self.prev_value or self.prev_index)


def parse(method: str, path: str, query: bytes, body: bytes, content_type: str) -> Command:
    """`path` is what follows /v2/keys."""
    try:
        form = _fields(query.decode())
        if method in ("PUT", "POST"):
            form |= _body(body.decode(), content_type)
    except UnicodeError:
        raise EtcdError(Code.BAD_FORM, "the form is not UTF-8") from None

    def number(name: str, code: Code, limit: int = 2**64 - 1) -> int:
        text = form.get(name, "0")
        if not re.fullmatch("[0-9]{1,20}", text) or int(text) > limit:
            raise EtcdError(code, f'invalid value for "{name}"')
        return int(text)

    def flag(name: str, quote: str = '"') -> bool:
        if form.get(name, "0") not in _TRUE + _FALSE:
            raise EtcdError(Code.BAD_FIELD, f"invalid value for {quote}{name}{quote}")
        return form.get(name) in _TRUE

    prev_index = number("prevIndex", Code.BAD_INDEX)
    number("waitIndex", Code.BAD_INDEX)  # It has no use here, and is only checked.
    flags = {name: flag(name) for name in ("recursive", "sorted", "wait", "dir", "quorum", "stream")}
    if flags["wait"]:
        raise EtcdError(Code.BAD_FIELD, '"wait" is not supported; watch the SkyDNSKey objects instead')
    if form.get("prevValue") == "":
        raise EtcdError(Code.PREV_VALUE_EMPTY, '"prevValue" cannot be empty')
    command = Command(
        method=method,
        key=posixpath.normpath("/" + path.lstrip("/")),
        value=form.get("value", ""),
        no_value_on_success=flag("noValueOnSuccess"),
        ttl=number("ttl", Code.BAD_TTL, MAX_TTL) if form.get("ttl") else None,
        dir=flags["dir"],
        recursive=flags["recursive"],
        prev_exist=flag("prevExist", "") if "prevExist" in form else None,
        refresh=flag("refresh", ""),
        prev_value=form.get("prevValue", ""),
        prev_index=prev_index,
    )
    if command.refresh and command.value:
        raise EtcdError(Code.REFRESH_VALUE, "A value was provided on a refresh")
    if command.refresh and command.ttl is None:
        raise EtcdError(Code.REFRESH_TTL, "No TTL value set")
    return command


def _body(text: str, content_type: str) -> dict[str, str]:
    """A JSON object in place of `value=` is the value, also before further fields: `-d {...} -d ttl=5`."""
    bare = text.strip()
    if bare.startswith("{"):
        with suppress(ValueError, RecursionError):
            _, end = json.JSONDecoder().raw_decode(bare)
            if bare.startswith("&", end):
                return _fields(bare[end:]) | {"value": bare[:end]}
        return {"value": bare}
    return _fields(text) if content_type.partition(";")[0].strip().lower() == FORM else {}


def _fields(text: str) -> dict[str, str]:
    if ";" in text:
        raise EtcdError(Code.BAD_FORM, "invalid semicolon separator in query")
    if escape := re.search("%(?![0-9A-Fa-f]{2}).{0,2}", text):
        raise EtcdError(Code.BAD_FORM, f'invalid URL escape "{escape[0]}"')
    # Of a repeated field, the first counts.
    return dict(reversed(parse_qsl(text, keep_blank_values=True, errors="strict")))

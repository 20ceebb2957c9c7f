"""A zone file's records. dnspython's own reader drops and merges some without a word, so it is not used."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import dns.exception
import dns.name
import dns.rdata
import dns.rdataclass
import dns.rdatatype
import dns.ttl
from dns.name import Name
from dns.rdatatype import RdataType
from dns.rdtypes.ANY.SOA import SOA
from dns.tokenizer import Tokenizer

from kubedns.files.disk import MAX_FILE_BYTES, Inputs
from kubedns.files.results import Problem, UnreadableError
from kubedns.files.zone_generate import parse_range, substitute
from kubedns.files.zone_lines import Line, logical_lines
from kubedns.files.zone_origin import example_origin, origin_from_file_name
from kubedns_common.api.limits import MAX_TTL, MIB
from kubedns_common.compile.syntax import IDNA, quoted

MAX_GENERATED = 200_000
MAX_INCLUDE_DEPTH = 16
MAX_INCLUDES = 10_000
MAX_LINE = 300_000  # the largest record with every byte escaped
MAX_FAULTS = 50

# Stands in for an origin that is not known, so that reading can go on.
_UNKNOWN = Name([b"?", b""])
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_WORD = re.compile(r'[ \t]*("(?:[^"\\]|\\.)*+"|(?:[^ \t\\]|\\.?)++)')
_CLASS = re.compile(r"IN|CH|HS|CLASS[0-9]+", re.IGNORECASE)
_ERRORS = (dns.exception.DNSException, ValueError)


class Record(NamedTuple):
    owner: Name
    ttl: int
    rdata: dns.rdata.Rdata
    origin: str  # file:line
    comments: list[str]


def read_zone(
    path: str, text: str, origin: Name | None, inputs: Inputs
) -> tuple[list[Record], list[Problem]]:
    """Unless there is a fault, the records hold an SOA, and its owner is the zone."""
    apex, notes = origin, []
    if apex is None:
        probe = _Reader(inputs, _UNKNOWN, probing=True)
        probe.run(path, text, _Scope(_UNKNOWN))
        apex = probe.soa_owner or _UNKNOWN
        if probe.soa_owner and apex.is_subdomain(_UNKNOWN):
            apex = origin_from_file_name(path) or _UNKNOWN
            notes.append(_origin_note(path, probe.place, apex))
    reader = _Reader(inputs, apex)
    reader.run(path, text, _Scope(apex, stated=origin is not None))
    if reader.soa_owner is None and not any(problem.fault for problem in reader.problems):
        notes.append(Problem(path, "there is no SOA record, and a zone needs one"))
    return reader.records, notes + reader.problems


def _origin_note(path: str, place: str, guess: Name) -> Problem:
    if guess != _UNKNOWN:
        return Problem(place, f"there is no $ORIGIN, so the zone is named {guess} after its file", False)
    return Problem(
        place,
        "neither the file nor its name says which zone this is: start it with a line such as "
        f"`$ORIGIN {example_origin(path)}`, or use `kubedns import --origin`",
    )


@dataclass
class _Scope:
    """What an $INCLUDE inherits and cannot change for the including file."""

    origin: Name
    stated: bool = False
    owner: Name | None = None
    includers: tuple[str, ...] = ()


class _StopError(Exception):
    pass


class _Reader:
    def __init__(self, inputs: Inputs, apex: Name, probing: bool = False) -> None:
        self.records: list[Record] = []
        self.problems: list[Problem] = []
        self.soa_owner: Name | None = None
        self.place = ""
        self._inputs, self._apex = inputs, apex
        self._probing = probing  # only look for the SOA's owner
        self._default_ttl: int | None = None
        self._last_ttl: int | None = None
        self._comments: list[str] = []
        self._faults = self._generated = self._includes = self._expanded = 0

    def run(self, path: str, text: str, scope: _Scope) -> None:
        with suppress(_StopError):
            self._file(path, text, scope)

    def _warn(self, message: str) -> None:
        self.problems.append(Problem(self.place, message, False))

    def _stop(self, message: str) -> _StopError:
        self.problems.append(Problem(self.place, message))
        return _StopError()

    def _file(self, path: str, text: str, scope: _Scope) -> None:
        for line in logical_lines(text):
            self.place = f"{path}:{line.number}"
            try:
                self._line(path, line, scope)
            except UnreadableError as error:
                hint = "; replace its no-break spaces (U+00A0) with spaces" if "\xa0" in line.text else ""
                self.problems.append(Problem(self.place, f"{error}{hint}"))
                self._faults += 1
                if self._faults == MAX_FAULTS:
                    raise self._stop(f"stopped reading after {MAX_FAULTS} faults") from None

    def _line(self, path: str, line: Line, scope: _Scope) -> None:
        if line.error:
            raise UnreadableError(line.error)
        if len(line.text) > MAX_LINE:
            raise UnreadableError(f"the record is longer than {MAX_LINE:,} characters")
        self._comments += line.comments
        text, escaped = _NOT_UTF8.subn(lambda byte: f"\\{ord(byte[0]) & 0xFF}", line.text)
        if escaped:
            self._warn("bytes that are not UTF-8 are kept as they are; if they are letters, save as UTF-8")
        word, rest = _word(text)
        if word.startswith("$"):
            self._directive(path, word.upper(), rest, scope)
        elif word.startswith(("#", "//")):
            raise UnreadableError("a comment in a zone file starts with ';'")
        elif text[0] not in " \t":
            scope.owner = scope.origin  # if this name is bad, the lines that continue it are not
            scope.owner = _name(word, scope.origin)
            self._record(scope.owner, rest, scope.origin)
        elif scope.owner is None:
            raise UnreadableError(
                "the first record has no name: start its line with a name or @, not a space"
            )
        else:
            self._record(scope.owner, text, scope.origin)

    def _directive(self, path: str, directive: str, text: str, scope: _Scope) -> None:
        first, rest = _word(text)
        if directive not in ("$ORIGIN", "$TTL", "$INCLUDE", "$GENERATE"):
            raise UnreadableError(f"{quoted(directive)} is not one of $ORIGIN, $TTL, $INCLUDE and $GENERATE")
        if not first:
            raise UnreadableError(f"{directive} needs a value")
        if directive == "$GENERATE":
            self._generate(parse_range(first), rest, scope.origin)
            return
        second, rest = _word(rest) if directive == "$INCLUDE" else ("", rest)
        if rest.strip():
            raise UnreadableError(f"{directive} is followed by too much: {quoted(rest.strip())}")
        if directive == "$INCLUDE":
            self._include(path, first.strip('"'), _name(second, scope.origin) if second else None, scope)
        elif directive == "$TTL":
            self._default_ttl = 0  # if this value is bad, the records that rely on it are not
            self._default_ttl = self._ttl(first)
        elif scope.stated or self.soa_owner or first == "@" or first.endswith("."):
            scope.origin, scope.stated = _name(first, scope.origin), True
        else:
            scope.origin, scope.stated = _name(first, dns.name.root), True
            self._warn(
                f"$ORIGIN has no final dot and nothing to be relative to, so it is read as {scope.origin}"
            )

    def _include(self, path: str, name: str, origin: Name | None, scope: _Scope) -> None:
        places = dict.fromkeys([os.path.join(os.path.dirname(path), name), name])
        found = next(filter(self._inputs.is_file, places), None)
        if found is None:
            raise UnreadableError(f"$INCLUDE: there is no file {' or '.join(places)}")
        real, includers = os.path.realpath(found), (*scope.includers, os.path.realpath(path))
        self._inputs.included.add(real)
        self._includes += 1
        if real in includers:
            raise UnreadableError(f"$INCLUDE: {found} includes itself")
        if len(includers) > MAX_INCLUDE_DEPTH or self._includes > MAX_INCLUDES:
            raise self._stop(f"$INCLUDE: more than {MAX_INCLUDE_DEPTH} deep, or {MAX_INCLUDES:,} in one zone")
        try:
            text = self._inputs.read(found)
        except UnreadableError as error:
            raise UnreadableError(f"$INCLUDE: {found} {error}") from None
        self._expand(text)
        inner = _Scope(origin or scope.origin, scope.stated or bool(origin), scope.owner, includers)
        self._file(found, text, inner)

    def _generate(self, counters: range, text: str, origin: Name) -> None:
        self._generated += len(counters)
        if self._generated > MAX_GENERATED:
            raise self._stop(f"$GENERATE makes more than {MAX_GENERATED:,} records in this zone")
        owner, rest = _word(text)
        ttl, rdtype, data = self._header(rest)
        word, more = _word(data)
        if word.startswith('"') and not more.strip():
            data = word[1:-1].replace('\\"', '"')
        for counter in () if self._probing else counters:
            name, value = self._expand(substitute(owner, counter)), self._expand(substitute(data, counter))
            self._add(_name(name, origin), ttl, _rdata(rdtype, value, origin))

    def _expand(self, text: str) -> str:
        self._expanded += len(text)
        if self._expanded > MAX_FILE_BYTES:
            raise self._stop(f"$INCLUDE and $GENERATE add more than {MAX_FILE_BYTES // MIB} MiB to this zone")
        return text

    def _record(self, owner: Name, text: str, origin: Name) -> None:
        ttl, rdtype, data = self._header(text)
        if rdtype == RdataType.SOA:
            self.soa_owner = owner
            if self._probing:
                raise _StopError
            if ttl is None and self._default_ttl is None and self._last_ttl is None:
                self._last_ttl = 0  # if the SOA is bad, the records that rely on its minimum are not
                soa = _rdata(rdtype, data, origin)
                assert isinstance(soa, SOA)
                self._default_ttl = self._ttl(str(soa.minimum))
                self._warn(f"there is no $TTL, so records without a TTL get the SOA minimum, {soa.minimum}")
            if owner != self._apex and self._apex != _UNKNOWN:
                raise UnreadableError(
                    f"the SOA is for {owner} but the zone is {self._apex} "
                    "(a file holds one zone, and a full name needs its final dot)"
                )
        if not self._probing:
            self._add(owner, ttl, _rdata(rdtype, data, origin))

    def _header(self, text: str) -> tuple[int | None, RdataType, str]:
        """The TTL and class in either order, the type, and what is left."""
        ttl = None
        word, text = _word(text)
        for _ in range(2):
            if ttl is None and word[:1].isdigit():
                ttl = self._last_ttl = self._ttl(word)
            elif not _CLASS.fullmatch(word):
                break
            elif word.upper() not in ("IN", "CLASS1"):
                raise UnreadableError(f"only class IN is served, not {quoted(word)}")
            word, text = _word(text)
        try:
            rdtype = dns.rdatatype.from_text(word)
        except _ERRORS:
            raise UnreadableError(
                f"{quoted(word)} is not a record type: write `name [TTL] [IN] type data`, "
                "with the name at the very start of the line"
                if word
                else "the record has no type: write `name [TTL] [IN] type data`"
            ) from None
        if not rdtype or dns.rdatatype.is_metatype(rdtype):
            raise UnreadableError(f"type {word} exists only in messages, not in zones")
        return ttl, rdtype, text

    def _ttl(self, word: str) -> int:
        try:
            ttl = dns.ttl.from_text(word[:64])
        except _ERRORS:
            raise UnreadableError(
                f"{quoted(word)} is not a TTL: write seconds, or units as in 1h30m"
            ) from None
        if ttl > MAX_TTL:
            self._warn(f"the TTL {ttl} is above {MAX_TTL}, so it counts as 0 (RFC 2181)")
            return 0
        return ttl

    def _add(self, owner: Name, ttl: int | None, rdata: dns.rdata.Rdata) -> None:
        if ttl is None:
            ttl = self._last_ttl if self._default_ttl is None else self._default_ttl
        if ttl is None and self._apex != _UNKNOWN:
            self._last_ttl = 0  # said once
            raise UnreadableError("the record has no TTL: put a line such as `$TTL 1h` above it")
        self.records.append(Record(owner, ttl or 0, rdata, self.place, self._comments))
        self._comments = []


def _word(text: str) -> tuple[str, str]:
    match = _WORD.match(text)
    return (match[1], text[match.end() :]) if match else ("", text)


def _name(word: str, origin: Name) -> Name:
    try:
        return dns.name.from_text(word.strip('"') if word[0] == '"' else word, origin, IDNA)
    except _ERRORS as error:
        raise UnreadableError(f"{quoted(word)} is not a DNS name: {error}") from None


def _rdata(rdtype: RdataType, text: str, origin: Name) -> dns.rdata.Rdata:
    try:
        tokens = Tokenizer(text, idna_codec=IDNA)
        return dns.rdata.from_text(dns.rdataclass.IN, rdtype, tokens, origin, relativize=False)
    except _ERRORS as error:
        cause = str(error).rstrip(".")
        if rdtype == RdataType.TXT and "too long" in cause:
            cause = 'a string holds at most 255 bytes, so write it in parts: "first" "second"'
        shown = quoted(" ".join(text.split()))
        raise UnreadableError(f"{shown} is not valid {dns.rdatatype.to_text(rdtype)} data: {cause}") from None

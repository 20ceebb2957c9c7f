"""What the compiler says of an object."""

import logging
from dataclasses import dataclass
from typing import NamedTuple

from kubedns_common.api.keys import Json, Key

MAX_LISTED = 10
MORE = "..."  # ends a sorted list of names that was cut short

log = logging.getLogger(__name__)


class Fault(NamedTuple):
    reason: str  # a condition's reason: one stable word
    message: str


class InvalidError(Exception):
    """Only an edit helps."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.fault = Fault(reason, message)


@dataclass(frozen=True, slots=True)
class Verdict:
    root: Key | None = None  # the root zone whose versions hold the object; None if it is not served
    invalid: Fault | None = None  # a zone can be invalid and still be served, with its last valid spec
    obstacle: Fault | None = None  # valid, but some of it loses a conflict or is hidden
    names: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    accepted_spec: Json | None = None
    frozen: bool = False  # of a root zone whose content must not be published; `obstacle` says why

    @property
    def fault(self) -> Fault | None:
        return self.invalid or self.obstacle


def fault_of(error: Exception, reason: str) -> Fault:
    """Whatever goes wrong with one object stays that object's fault: it must not stop a service."""
    if isinstance(error, InvalidError):
        return error.fault
    log.error("an object cannot be compiled", exc_info=error)
    return Fault(reason, f"spec: cannot be read ({type(error).__name__}); please report this")


def joined(lines: list[str]) -> str:
    """One message of bounded size."""
    rest = len(lines) - MAX_LISTED
    return "\n".join(lines[:MAX_LISTED] + [f"and {rest} more"] * (rest > 0))

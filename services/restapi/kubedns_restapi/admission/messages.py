"""The AdmissionReview of admission.k8s.io/v1, in both directions."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field, field_validator

from kubedns_common.api.keys import Json


class _User(BaseModel):
    username: str


class _Metadata(BaseModel):
    name: str
    namespace: str


class _Object(BaseModel):
    kind: str
    metadata: _Metadata
    spec: Json | None = None


class Request(BaseModel):
    """A delete has no `new` object, and a create has no `old` one."""

    uid: str
    sub_resource: str = Field("", alias="subResource")
    user: _User = Field(alias="userInfo")
    dry_run: bool = Field(False, alias="dryRun")
    new: Json | None = Field(None, alias="object")
    old: Json | None = Field(None, alias="oldObject")

    @field_validator("new")
    @classmethod
    def _is_an_object(cls, value: Json | None) -> Json | None:
        if value is not None:
            _Object.model_validate(value)
        return value

    @property
    def dry_run_user(self) -> str:
        """The user who makes this dry run, or "" for a real write."""
        return self.user.username if self.dry_run else ""

    @property
    def keeps_spec(self) -> bool:
        return self.new is not None and self.old is not None and self.new.get("spec") == self.old.get("spec")


class Review(BaseModel):
    request: Request


class Decision(NamedTuple):
    """The result of a review. The write is allowed unless there is a `refusal`."""

    outcome: str  # The label of the metric.
    warnings: Sequence[str] = ()
    refusal: str = ""

    def response(self, uid: str) -> Json:
        # The API server drops a warning that has a control character.
        response: Json = {
            "uid": uid,
            "allowed": not self.refusal,
            "warnings": [_printable(warning) for warning in self.warnings],
        }
        if self.refusal:
            response["status"] = {"code": 400, "reason": "BadRequest", "message": self.refusal}
        return {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)

"""Errors as etcd reports them."""

from enum import Enum


class Code(Enum):
    """Each error has etcd's number for it, an HTTP status and etcd's message."""

    NOT_FOUND = 100, 404, "Key not found"
    COMPARE_FAILED = 101, 412, "Compare failed"
    NOT_A_FILE = 102, 403, "Not a file"
    NOT_A_DIRECTORY = 104, 400, "Not a directory"
    EXISTS = 105, 412, "Key already exists"
    ROOT_READ_ONLY = 107, 400, "Root is read only"
    NOT_EMPTY = 108, 403, "Directory not empty"
    UNAUTHENTICATED = 110, 401, "The request requires user authentication"
    FORBIDDEN = 110, 403, "The request requires user authentication"
    PREV_VALUE_EMPTY = 201, 400, "PrevValue is Required in POST form"
    BAD_TTL = 202, 400, "The given TTL in POST form is not a number"
    BAD_INDEX = 203, 400, "The given index in POST form is not a number"
    BAD_FIELD = 209, 400, "Invalid field"
    BAD_FORM = 210, 400, "Invalid POST form"
    REFRESH_VALUE = 211, 400, "Value provided on refresh"
    REFRESH_TTL = 212, 400, "A TTL must be provided on refresh"
    UNAVAILABLE = 300, 503, "Raft Internal Error"

    def __init__(self, number: int, status: int, message: str) -> None:
        self.number, self.status, self.message = number, status, message


class EtcdError(Exception):
    def __init__(self, code: Code, cause: str) -> None:
        super().__init__(cause)
        self.code = code

"""One line of the doctor's report."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["ok", "note", "problem"]
    subject: str
    found: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.level:<8}{self.subject:<13}{self.found}" + (
            f"\n{'':21}{self.remedy}" if self.remedy else ""
        )


def ok(subject: str, found: str) -> Finding:
    return Finding("ok", subject, found)


def note(subject: str, found: str, remedy: str) -> Finding:
    return Finding("note", subject, found, remedy)


def problem(subject: str, found: str, remedy: str) -> Finding:
    return Finding("problem", subject, found, remedy)

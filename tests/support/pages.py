"""The commands and manifests of the docs."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]


@dataclass
class Step:
    """A block of commands, and the output that the page shows for it."""

    script: str
    output: str = ""


def _fenced(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def prose(page):
    """Return the page without its blocks."""
    return re.sub(r"(?ms)^```.*?^```", "", (ROOT / page).read_text())


def blocks(page, language=None):
    return [text for marked, text in _fenced(page) if language in (None, marked)]


def steps(page):
    """Return the page's `sh` blocks, each with the `text` block that shows its output, if one follows."""
    found = []
    for language, text in _fenced(page):
        if language == "sh":
            found.append(Step(text))
        elif language == "text":
            found[-1].output += text
    return found


def block(page, part):
    """Return the only block of the page that contains `part`."""
    (found,) = [each for each in blocks(page) if part in each]
    return found


def commands(page, part):
    """Return the commands of that block, with continued lines and here-documents, but no comments."""
    found = re.findall(r"^(.*<<EOF\n(?s:.*?)^EOF|.+)$", block(page, part).replace("\\\n", ""), re.MULTILINE)
    return [re.sub(r" +# .*", "", each) for each in found]


def inline(page, part):
    """Return the only code span outside the blocks that contains `part`."""
    (found,) = [each for each in code_spans(prose(page)) if part in each]
    return found


def adapted(text, replaced):
    """Replace in one pass. Each old text must be there, so that a changed page cannot slip past a test."""
    assert [old for old in replaced if old not in text] == [], text
    return re.sub("|".join(map(re.escape, replaced)), lambda old: str(replaced[old[0]]), text)


def rows(page, heading, first_column):
    """Return the rows of the tables under a heading that have this first column, each as a dict by column."""
    found, current, columns = [], None, None
    for line in prose(page).splitlines():
        if line.startswith("#"):
            current = line.lstrip("# ")
        if not line.startswith("|"):
            columns = None
            continue
        cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        if columns is None:
            columns = cells
        elif current == heading and columns[0] == first_column and not cells[0].startswith("---"):
            found.append(dict(zip(columns, cells, strict=True)))
    assert found, f"{page} has no table under {heading!r} whose first column is {first_column!r}"
    return found


def code_spans(text):
    return re.findall(r"`([^`]+)`", text)

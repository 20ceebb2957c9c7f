"""The docs against the product."""

import re

import click
import pytest
from click.testing import CliRunner

from kubedns.main import main
from kubedns.manager.main import main as manager
from tests.support.pages import ROOT, block, blocks

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("services/*/README.md")]
TEXT = "\n".join(page.read_text() for page in PAGES)


def links(page):
    """Yield the file and the anchor of each link that stays in the repository."""
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]+))?\)", page.read_text()):
        yield (page.parent / (path or page.name)).resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]


def test_the_commands_in_the_docs_have_the_options_that_they_are_shown_with():
    shown = [text for page in PAGES for text in blocks(page, "sh") + blocks(page, "console")]
    shown += re.findall(r"(?<!`)`((?:kubedns|dnsmanager) [^`]*)`", TEXT)
    # A command starts a line, perhaps after a prompt or the setting of a variable, or it follows `&&`.
    start = r"(?:^(?:\$ |\w+=(?:\$\(.*\)|\S+) )?|& )"
    lines = re.findall(
        rf"{start}((?:kubedns|dnsmanager) [^&|>#\n]*)", "\n".join(shown).replace("\\\n", ""), re.M
    )
    assert len(lines) > 100
    for line in lines:
        program, *words = line.split()
        command = main if program == "kubedns" else manager
        while isinstance(command, click.Group) and words:
            command = command.get_command(None, words.pop(0))
        assert command, line
        known = {flag for param in command.params for flag in param.opts}
        assert {word.partition("=")[0] for word in words if re.match(r"--?\w", word)} <= known, line


def test_the_zone_that_the_readme_puts_on_kubernetes_passes_check(tmp_path):
    (tmp_path / "main.yaml").write_text(block("README.md", "helm install").split("EOF\n")[1])
    checked = CliRunner().invoke(main, ["check", "--placement=dedicated", str(tmp_path)])
    assert (checked.exit_code, checked.output.splitlines()[-1]) == (0, "zones: 1, entries: 0, faults: 0")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.is_file()
        if anchor:
            assert anchor in anchors(target), target


def test_the_index_lists_every_page():
    listed = {target for target, _ in links(ROOT / "docs/README.md")}
    assert set(ROOT.glob("docs/*/*.md")) - listed == set()


def test_the_pages_that_other_files_name_exist():
    files = [ROOT / name for name in ("CONTRIBUTING.md", "Makefile", "docker-compose.yml")]
    files += [*ROOT.glob("scripts/*"), *ROOT.glob("deploy/**/*.yaml")]
    for folder in ("bench", "cli", "libs", "services", "tests"):
        files += (ROOT / folder).rglob("*.py")
    text = "\n".join(path.read_text() for path in files if path.is_file())
    named = set(re.findall(r"\bdocs/[\w/-]+\.md", text))
    assert named
    assert {name for name in named if not (ROOT / name).exists()} == set()


@pytest.mark.parametrize(
    ("names", "zones"),
    [
        (("reference/hostedzone", "reference/corednsentry"), 2),
        (("reference/dnsendpoint",), 1),
        (("reference/sources",), 1),
        (("guides/failover",), 1),
        (("guides/teams",), 1),
        (("start/concepts",), 2),
        (("reference/dnszone",), 1),
        (("migrating/kube-dns",), 1),
        (("migrating/skydns", "guides/forwarding"), 2),
    ],
)
def test_the_manifests_of_the_reference_pass_check(tmp_path, names, zones):
    for number, name in enumerate(names):
        (tmp_path / f"{number}.yaml").write_text(block(f"docs/{name}.md", "apiVersion"))
    checked = CliRunner().invoke(main, ["check", str(tmp_path)])
    assert checked.output == f"zones: {zones}, entries: 1, faults: 0\n"

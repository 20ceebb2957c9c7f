"""Which files of a folder are read, and how their changes are followed."""

import os
import shutil
from pathlib import Path

import pytest

from kubedns.files import disk, folder
from kubedns.files.folder import Folder
from kubedns.files.load import load
from kubedns_common.api.keys import API_VERSION

pytestmark = pytest.mark.usefixtures("in_empty_folder")

ZONE = "$ORIGIN a.test.\n$TTL 60\n@ SOA ns ops 1 2 3 4 50\n NS ns\n"


def entries(**texts):
    return "".join(
        f"---\napiVersion: {API_VERSION}\nkind: CoreDNSEntry\nmetadata: {{name: {name}}}\n"
        f"spec: {{dnsNames: [{name}], TXT: [{text}]}}\n"
        for name, text in texts.items()
    )


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def state(loaded):
    """Return the text of each loaded entry by its name, as `entries` takes them."""
    specs = [document.body["spec"] for document in loaded.documents]
    return {spec["dnsNames"][0]: spec["TXT"][0] for spec in specs if "TXT" in spec}


def follow(*paths):
    files = Folder([Path(path) for path in paths or ["z"]])
    return files, files.poll()


def change(files):
    """Poll until a change has settled, and return its only result."""
    polled = [files.poll() for _ in range(5)]
    (loaded,) = filter(None, polled)
    return loaded


def test_which_files_are_read_and_in_what_order():
    for name in ["z/c.JSON", "z/b/d.yml", "z/a.yaml", "first.yaml"]:
        write(name, entries(**{Path(name).stem: "x"}))
    for name in [
        ".h.yaml",
        ".git/a.yaml",
        "a.yaml~",
        "db.a.jnl",
        "db.a~",
        "db.a.bak",
        "#a.yaml#",
        "README.md",
    ]:
        write(f"z/{name}", "{ broken")
    os.symlink("..", "z/b/loop")
    os.symlink("a.yaml", "z/link.yaml")
    os.symlink("nowhere", "z/dangling")
    os.mkfifo("z/pipe.yaml")
    loaded = load([Path("first.yaml"), Path("z"), Path("z/b")])
    assert (list(state(loaded)), loaded.problems) == (["first", "a", "d", "c"], [])


def test_a_file_reached_twice_is_reported_once():
    write("z/a.yaml", "a: [")
    os.link("z/a.yaml", "z/b.yaml")
    assert len(load([Path("z"), Path("z/a.yaml").absolute()]).problems) == 1


def test_a_missing_path_is_a_fault_until_it_appears():
    files, first = follow()
    assert list(map(str, first.problems)) == ["z: cannot be read: No such file or directory"]
    write("z/a.yaml", entries(a="one"))
    loaded = change(files)
    assert (state(loaded), loaded.problems) == ({"a": "one"}, [])


def test_only_changed_files_are_parsed_and_unchanged_documents_are_the_same(monkeypatch):
    write("z/a.yaml", entries(a="one", b="one"))
    write("z/c.yaml", entries(c="one"))
    files, first = follow()
    parsed, parse = [], folder.parse_file

    def recording(path, *more):
        parsed.append(path)
        return parse(path, *more)

    monkeypatch.setattr(folder, "parse_file", recording)
    assert files.poll() is None
    write("z/a.yaml", entries(a="one", b="other"))
    assert files.poll() is None
    second = files.poll()
    assert state(second) == {"a": "one", "b": "other", "c": "one"}
    reused = [old is new for old, new in zip(first.documents, second.documents, strict=True)]
    assert reused == [True, False, True]
    assert parsed == ["z/a.yaml"]
    os.utime("z/c.yaml", (1, 1))
    assert [files.poll() for _ in range(3)] == [None] * 3


@pytest.mark.parametrize("path", ["z", "z/a.yaml"])
@pytest.mark.parametrize("begin", [lambda: write("z/a.yaml", ""), lambda: os.remove("z/a.yaml")])
def test_a_save_in_two_steps_is_one_change(path, begin):
    write("z/a.yaml", entries(a="one"))
    files, _ = follow(path)
    begin()
    assert files.poll() is None
    write("z/a.yaml", entries(a="other"))
    loaded = change(files)
    assert (state(loaded), loaded.problems) == ({"a": "other"}, [])


def test_a_file_that_changes_while_it_is_read_is_not_taken(monkeypatch):
    write("z/a.yaml", entries(a="one"))
    files, _ = follow()
    write("z/a.yaml", "")
    files.poll()
    parse = folder.parse_file

    def interrupted(path, *more):
        parsed = parse(path, *more)
        write(path, entries(a="other"))
        return parsed

    with monkeypatch.context() as patch:
        patch.setattr(folder, "parse_file", interrupted)
        assert files.poll() is None
    assert state(change(files)) == {"a": "other"}


def test_a_write_that_the_stamp_misses_is_seen(monkeypatch):
    frozen = disk.Stamp(1, 1)
    monkeypatch.setattr(disk.Stamp, "of", lambda status: frozen)
    monkeypatch.setattr(disk, "_is_recent", lambda stamp: True)
    write("z/a.yaml", entries(a="one"))
    files, _ = follow()
    write("z/a.yaml", entries(a="two"))
    assert state(change(files)) == {"a": "two"}


@pytest.mark.parametrize(
    "broken",
    [
        entries(a="123"),
        entries(a="'"),
        entries(a="two").replace("CoreDNSEntry", "CoreDNSEntri"),
        entries(a="two").replace("name: a", "name: A"),
        entries(a="two").replace("name: a", "name: a, namspace: b"),
    ],
)
def test_a_bad_object_keeps_its_last_version_while_others_change(broken):
    write("z/a.yaml", entries(a="one", b="one"))
    files, _ = follow()
    for text in ("other", "yet another"):
        write("z/a.yaml", broken + entries(b=text))
        loaded = change(files)
        assert (state(loaded), len(loaded.problems)) == ({"a": "one", "b": text}, 1)
    write("z/a.yaml", entries(b="alone"))
    loaded = change(files)
    assert (state(loaded), loaded.problems) == ({"b": "alone"}, [])


def test_an_object_that_moves_and_breaks_keeps_its_last_version():
    write("z/a.yaml", entries(a="one"))
    files, _ = follow()
    os.remove("z/a.yaml")
    write("z/b.yaml", entries(a="123"))
    assert state(change(files)) == {"a": "one"}


def test_a_second_definition_does_not_take_over():
    write("z/b.yaml", entries(a="one"))
    files, _ = follow()
    write("z/a.yaml", entries(a="two"))
    loaded = change(files)
    assert (state(loaded), len(loaded.problems)) == ({"a": "one"}, 1)


@pytest.mark.parametrize("path", ["z", "z/d/a.yaml"])
def test_a_deleted_file_removes_its_objects(path):
    write("z/d/a.yaml", entries(a="one"))
    files, _ = follow(path)
    shutil.rmtree("z/d")
    assert change(files).documents == []


def test_a_rename_seen_in_two_steps_deletes_nothing():
    write("z/a.yaml", entries(a="one"))
    files, _ = follow()
    os.rename("z/a.yaml", "away")
    assert files.poll() is None
    os.rename("away", "z/b.yaml")
    assert [document.origin for document in change(files).documents] == ["z/b.yaml:2"]


@pytest.mark.parametrize(
    ("module", "function", "path"), [(os, "listdir", "z/d"), (disk, "_read", "z/d/a.yaml")]
)
def test_what_cannot_be_read_is_kept_and_tried_again(monkeypatch, module, function, path):
    write("z/d/a.yaml", entries(a="one"))
    files, _ = follow()
    write("z/d/a.yaml", entries(a="other"))
    real = getattr(module, function)

    def denied(name):  # file modes do not stop root
        if name == path:
            raise PermissionError(13, "Permission denied")
        return real(name)

    with monkeypatch.context() as patch:
        patch.setattr(module, function, denied)
        loaded = change(files)
    assert state(loaded) == {"a": "one"}
    assert list(map(str, loaded.problems)) == [f"{path}: cannot be read: Permission denied"]
    loaded = change(files)
    assert (state(loaded), loaded.problems) == ({"a": "other"}, [])


@pytest.mark.parametrize("path", ["mount", "z"])
def test_a_vanished_folder_or_link_target_deletes_nothing(path):
    write("mount/a.yaml", entries(a="one"))
    os.mkdir("z")
    os.symlink("../mount", "z/link")
    files, _ = follow(path)
    os.rename("mount", "away")
    loaded = change(files)
    assert (state(loaded), len(loaded.problems)) == ({"a": "one"}, 1)


def test_a_config_map_swap():
    for version, text in (("..1", "one"), ("..2", "two")):
        write(f"z/{version}/a.yaml", entries(a=text))
        os.utime(f"z/{version}/a.yaml", (1, 1))
    os.symlink("..1", "z/..data")
    os.symlink("..data/a.yaml", "z/a.yaml")
    files, first = follow()
    os.symlink("..2", "z/..data_tmp")
    os.rename("z/..data_tmp", "z/..data")
    assert (state(first), state(change(files))) == ({"a": "one"}, {"a": "two"})


@pytest.mark.parametrize("part", ["z/db.part", "outside.inc"])
def test_included_files_are_followed(part):
    write("z/a.zone", ZONE)
    files, _ = follow()
    write("z/a.zone", f"{ZONE}$INCLUDE {Path(part).name}\n")
    assert "there is no file" in change(files).problems[0].message
    for text, expected, faults in [
        ("a TXT one", "one", 0),
        ("a TXT other", "other", 0),
        ("a TXT (", "other", 1),
        (None, "other", 1),
        ("a TXT back", "back", 0),
    ]:
        if text:
            write(part, text)
        else:
            os.remove(part)
        loaded = change(files)
        assert (state(loaded), len(loaded.problems)) == ({"a": expected}, faults)

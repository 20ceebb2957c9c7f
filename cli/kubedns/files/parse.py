"""One file of either format as documents."""

import os
import re

from kubedns.files.disk import Inputs
from kubedns.files.importer import import_zone
from kubedns.files.listing import MANIFEST_NAME, ZONE_NAME
from kubedns.files.manifests import parse_manifests
from kubedns.files.results import Document, Parsed, UnreadableError
from kubedns.files.schema import DEFAULT_NAMESPACE
from kubedns_common.api.keys import Key

_MANIFEST_TEXT = re.compile(r"""^[ \t{-]*["']?(?:apiVersion|kind)["']?[ \t]*:|\A\s*\{""", re.MULTILINE)
_ZONE_TEXT = re.compile(r"^\$(?:ORIGIN|TTL|INCLUDE)\b|[ \t]SOA[\s(]", re.MULTILINE | re.IGNORECASE)


def parse_file(path: str, inputs: Inputs) -> Parsed:
    try:
        text = inputs.read(path)
        if not _is_zone(os.path.basename(path), text):
            return parse_manifests(text, path)
    except UnreadableError as error:
        parsed = Parsed()
        parsed.fail(path, str(error))
        return parsed
    manifests, problems = import_zone(path, text, inputs, namespace=DEFAULT_NAMESPACE)
    documents = [Document(Key.of(manifest.body), manifest.body, manifest.origin) for manifest in manifests]
    return Parsed(documents, problems, partial=not documents)


def _is_zone(name: str, text: str) -> bool:
    if MANIFEST_NAME.fullmatch(name):
        return False
    if ZONE_NAME.fullmatch(name):
        return True
    if _MANIFEST_TEXT.search(text):
        return False
    if _ZONE_TEXT.search(text):
        return True
    raise UnreadableError(
        "looks like neither a manifest nor a zone file: name it *.yaml, *.yml, *.json, *.zone or db.*"
    )

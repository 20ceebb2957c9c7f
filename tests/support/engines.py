"""Objects in the form that an engine takes, and a summary of what it has compiled."""

from kubedns_common.api.keys import Key


def by_key(*objects):
    return {Key.of(obj): obj for obj in objects}


def content_hashes(engine):
    """Return the content hash of each root zone."""
    return {root: engine.view.root(root).content_hash() for root in engine.view.roots()}

"""What a client does with a socket's changes."""


class Gap(Exception):
    """A change does not follow the view that the client has."""


def apply_change(view, change):
    """The view after a `{"change": ...}` message's patch."""
    patch = dict(change)
    if (expected := patch.pop("from")) != view["version"]:
        raise Gap(f"The change follows version {expected}, and the view is {view['version']}.")
    return patched(view, patch)


def patched(value, patch):
    if isinstance(patch, dict) and isinstance(value, dict):
        return value | {key: patched(value.get(key), inner) for key, inner in patch.items()}
    if isinstance(patch, dict) and isinstance(value, list):
        items = dict(enumerate(value))
        items |= {int(key): patched(items.get(int(key)), inner) for key, inner in patch.items()}
        return [items[index] for index in range(len(items))]
    return patch

"""Make a learner's function by replacing pieces of a right one."""


def edited(head, source, edits):
    """The names that the source defines, once each old piece in `edits` is replaced by the next."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    names = {}
    exec(head + source, names)
    return names

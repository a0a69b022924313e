"""Text from a file or from a learner's code, made safe to print."""

import re

# Control characters, and the marks that reverse the direction of the text that follows.
STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(line: str) -> str:
    """One line, without the codes that steer a terminal."""
    return STEERING.sub("?", line)

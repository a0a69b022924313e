"""What the signs in a run of whole lines say about how it can be parsed."""

import numpy as np
from numpy.typing import NDArray

from mlcourse.core.arrays import Mask


def framed(piece: bytes) -> NDArray[np.uint8]:
    """Some lines as numbers, with a line end on either side so that every sign has neighbours."""
    return np.frombuffer(b"".join([b"\n", piece, b"\n"]), np.uint8)


def isOneOf(text: NDArray[np.uint8], signs: str) -> Mask:
    """Which bytes are among some ASCII signs."""
    found = text == ord(signs[0])
    for sign in signs[1:]:
        found |= text == ord(sign)
    return found


def hasLoneReturn(piece: bytes) -> bool:
    """Whether a line ends in a carriage return alone, as on old Macs."""
    text = np.frombuffer(piece, np.uint8)
    return piece.endswith(b"\r") or bool(((text[:-1] == ord("\r")) & (text[1:] != ord("\n"))).any())


def hasPadding(piece: bytes, separator: str) -> bool:
    """Whether a cell begins with a space."""
    text = framed(piece)
    return bool((isOneOf(text[:-1], f"{separator}\n") & (text[1:] == ord(" "))).any())


def quotesCloseOnTheirLines(piece: bytes, separator: str) -> bool:
    """Whether every quotation opens at the start of a cell and closes at its end, on one line."""
    text, edges = framed(piece), f"{separator}\r\n"
    signs = np.flatnonzero(isOneOf(text, '"\n'))
    quotes = np.flatnonzero(text[signs] == ord('"'))  # their places among the signs
    if len(quotes) % 2 or (quotes[1::2] - quotes[::2] > 1).any():  # a line ends between a pair
        return False
    opening, closing = signs[quotes[::2]], signs[quotes[1::2]]
    before, after = text[opening - 1], text[closing + 1]
    ditto = isOneOf(before, edges) & isOneOf(text[opening + 1], edges)
    at_edges = isOneOf(before, f'{edges} "') & isOneOf(after, f'{edges}"')
    return bool(at_edges.all() and not ditto.any())

"""The rows that a search has met: a hash set of bounded size that touches only as much memory as it needs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oial_dist.kernels.compiling import helper
from oial_dist.kernels.scalar.dealing import Cards

MAX_MEBIBYTES = 512
NEW, ALREADY_SEEN, FULL = range(3)

_FIRST_SLOTS = 16
_SLOTS, _ENTRIES, _USED = range(3)


class Seen(NamedTuple):
    entries: Cards  # One after the other: a length, a count of cards dealt, and the row.
    slots: NDArray[np.int32]  # Where an entry starts; 0 is a free slot.
    sizes: NDArray[np.int64]


def make_seen() -> Seen:
    quarter = MAX_MEBIBYTES * 2**20 // 4
    return Seen(np.empty(3 * quarter, np.uint8), np.empty(quarter // 4, np.int32), np.zeros(3, np.int64))


@helper
def forget(seen: Seen) -> None:
    seen.sizes[_ENTRIES], seen.sizes[_USED] = 0, 1
    _spread_over(seen, _FIRST_SLOTS)


@helper
def remember(seen: Seen, row: Cards, length: int, dealt: int) -> int:
    entries, start = seen.entries, seen.sizes[_USED]
    crowded = 2 * seen.sizes[_ENTRIES] >= seen.sizes[_SLOTS]
    if start + length + 2 > len(entries) or (crowded and 2 * seen.sizes[_SLOTS] > len(seen.slots)):
        return FULL
    if crowded:
        _spread_over(seen, 2 * seen.sizes[_SLOTS])
    entries[start], entries[start + 1] = length, dealt
    for position in range(length):
        entries[start + 2 + position] = row[position]
    slot = _slot_of(seen, start)
    if seen.slots[slot]:
        return ALREADY_SEEN
    seen.slots[slot] = start
    seen.sizes[_ENTRIES] += 1
    seen.sizes[_USED] += length + 2
    return NEW


@helper
def _spread_over(seen: Seen, slots: int) -> None:
    seen.sizes[_SLOTS] = slots
    for slot in range(slots):
        seen.slots[slot] = 0
    start = 1
    while start < seen.sizes[_USED]:
        seen.slots[_slot_of(seen, start)] = start
        start += seen.entries[start] + 2


@helper
def _slot_of(seen: Seen, start: int) -> int:
    """The slot that holds an equal entry, or else the free one where this entry belongs."""
    entries, last_slot = seen.entries, seen.sizes[_SLOTS] - 1
    size, digest = entries[start] + 2, 0
    for offset in range(size):
        digest = digest * 129 + entries[np.uint64(start + offset)]
    slot: int = (digest ^ digest >> 29) * 0x2545F4914F6CDD1D >> 32 & last_slot
    while seen.slots[slot]:
        other, offset = seen.slots[slot], 0
        while offset < size and entries[np.uint64(other + offset)] == entries[np.uint64(start + offset)]:
            offset += 1
        if offset == size:
            break
        slot = slot + 1 & last_slot
    return slot

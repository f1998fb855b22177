"""Where, in a row of blocks, the author seems to change."""

import numpy as np

from verifier.support.arrays import Floats

REACH = 12
LEAST_BLOCKS = 3


def find_changes(tracks: Floats, likeness: Floats) -> list[int]:
    """The first block after each change: the largest steps in the evidence, split by split."""
    if len(tracks) < 2 * LEAST_BLOCKS:
        return []
    if not tracks.shape[1]:
        centred = np.nan_to_num(likeness - np.nanmean(likeness, axis=0))
        return find_changes(np.linalg.svd(centred)[0][:, :1], likeness)
    noise = np.sqrt(np.mean(np.diff(tracks, axis=0) ** 2, axis=0) / 2) + 1e-9
    steps = {
        place: np.abs((tracks[:place].mean(0) - tracks[place:].mean(0)) / noise).max()
        / np.sqrt(1 / place + 1 / (len(tracks) - place) + 0.1)
        for place in range(LEAST_BLOCKS, len(tracks) - LEAST_BLOCKS + 1)
    }
    place = max(steps, key=lambda place: steps[place])
    if steps[place] < 3:
        return []
    before = find_changes(tracks[:place], likeness[:place, :place])
    after = find_changes(tracks[place:], likeness[place:, place:])
    return [*before, place, *(place + each for each in after)]

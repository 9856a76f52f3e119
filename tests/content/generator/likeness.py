"""How much of one plan's walls another has."""

import numpy as np


def walls(text):
    """Every `#` of a map: masonry, rock and any border."""
    return np.array([[char == "#" for char in row] for row in text.split()])


def _mirrored(plan):
    return plan, plan[::-1], plan[:, ::-1], plan[::-1, ::-1]


def cornered(plan, other):
    """The most walls in common when the two are laid corner to corner, by any corners."""
    height, width = np.minimum(plan.shape, other.shape)
    pairs = ((one, two) for one in _mirrored(plan) for two in _mirrored(other))
    return max((one[:height, :width] & two[:height, :width]).sum() for one, two in pairs)


def slid(plan, other):
    """The most walls in common when one is slid anywhere over the other, mirrored or not."""
    shape = np.add(plan.shape, other.shape)
    spectrum = np.fft.rfft2(plan, shape, (0, 1))
    overlaps = (np.fft.irfft2(spectrum * np.fft.rfft2(each, shape, (0, 1)), shape, (0, 1)) for each in _mirrored(other))
    return round(max(overlap.max() for overlap in overlaps))


def shares(plans, common=cornered):
    """For each plan, the share of its walls that its nearest twin has too."""
    return [max(common(plan, other) for other in plans if other is not plan) / plan.sum() for plan in plans]

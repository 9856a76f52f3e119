"""Each side's chance of winning at each second of a finished fight, and what turned it."""

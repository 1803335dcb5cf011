"""The techniques of each family, easiest first. They stand apart so that naming them loads no tutor."""

LAST_RESORTS = ("cases", "search")
FOR_PANELS = (
    *("mirror", "given", "only-way", "dead-end", "no-loop", "separate-colors", "triangle-count", "corner-triangles"),
    *("border-colors", "star-mates", "area", "neighbor-triangles", "way-out", "cut-off", "two-sides", "piece-places"),
    *("parity", *LAST_RESORTS),
)
FOR_RIDDLES = (
    *("given", "only-place", "carry-over", "either-or", "pairs", "if-then", "bounds", "neighbors", "no-overlap"),
    *("reserved", *LAST_RESORTS),
)

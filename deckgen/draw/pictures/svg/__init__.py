"""SVG pictures: as cached shapes where that is faithful, and as pixels where it is not."""

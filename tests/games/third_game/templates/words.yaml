names: {rank: Rank}
box:
  blurb: No skill needed.

names: {wild: Wild card}
box: {blurb: Shout first.}

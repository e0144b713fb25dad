"""The digests of the art in decks/. A test checks it against resvg, so that no build has to."""

EXAMPLE_ART = {
    "c931fa1cbd3064dd9202b4ed919179d8",  # planets/art/earth.svg
    "35415be23a19d9d85f489b1c47107d73",  # planets/art/jupiter.svg
    "c1e235e02500650341d0208acfcbca90",  # planets/art/mars.svg
    "4b0f191788379a71d960a153ad77b682",  # planets/art/mercury.svg
    "7c84384aacd4cd80fee029b303c8d042",  # planets/art/neptune.svg
    "4887c16b9abc3544fcdcfcbaec233693",  # planets/art/saturn.svg
    "4f14e1412efce64da781bb4642fc72d9",  # planets/art/stars.svg
    "6eaa9077fe5e5613d7303ceabe96f013",  # planets/art/sun.svg
    "7a1d46abcb3248aae28a107e7d0b2ac8",  # planets/art/uranus.svg
    "ae9d8a532c9378a87a24d4777a040435",  # planets/art/venus.svg
}

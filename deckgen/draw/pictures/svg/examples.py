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
    "ffbc0f8573d94d95ce8ee120e631fbba",  # playing-cards/art/back.svg
    "5090209877e5ff418fd1eb2bbf897bf5",  # playing-cards/art/clubs.svg
    "b156e0faaa159279051c3c0752a2bb17",  # playing-cards/art/diamonds.svg
    "259ae862f7dc5cb2fcff717052e74600",  # playing-cards/art/hearts.svg
    "45117b9a99c0fcab55d5b05a294ad769",  # playing-cards/art/jack-of-clubs.svg
    "56a5dde5cbfb95eaa8bd403b8423e11b",  # playing-cards/art/jack-of-diamonds.svg
    "075e2fca810a4767d90a1a8d9dde5179",  # playing-cards/art/jack-of-hearts.svg
    "cefaacd0c14403d6aca4238091a8f31c",  # playing-cards/art/jack-of-spades.svg
    "ffa63780533561dc1f26ad16b5261e98",  # playing-cards/art/king-of-clubs.svg
    "1e3ac148104da172a83c870a99cbba70",  # playing-cards/art/king-of-diamonds.svg
    "e5be0c74a2524d81afc930c7b1205838",  # playing-cards/art/king-of-hearts.svg
    "b39e11198aad587f2dd45dae26ba3616",  # playing-cards/art/king-of-spades.svg
    "c6cb5c08f0b3f00a2c4330adf785c005",  # playing-cards/art/queen-of-clubs.svg
    "ba46e47165398d3786ba6070369f21c8",  # playing-cards/art/queen-of-diamonds.svg
    "3b41b5509deab977a79e0521668e6ece",  # playing-cards/art/queen-of-hearts.svg
    "4f6ec8ab97ea08c0b471efb07f28576c",  # playing-cards/art/queen-of-spades.svg
    "f0f3d95c9249d953189990bd9afb0068",  # playing-cards/art/spades.svg
    "706327abaf20e45c5328f6d5394c9392",  # playing-cards/art/wreath.svg
}

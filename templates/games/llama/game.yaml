title: L.L.A.M.A.
players: [2, 6]
kinds: [number, llama]
back: llama-back
shipped_decks: [llama.yaml]

starter:
  about: Number cards and tokens, ready to print
  picture: art/numbers/llama.svg
  order: 2

based_on: danger-llamas-back
background: "#12343f"
parts:
  pattern: {picture: art/numbers/back-pattern.svg}
  emblem: {picture: art/numbers/back-emblem.svg}

background: cream
parts:
  name: {text: $name, size: 14pt, left: 6mm, right: 6mm, top: 30mm, height: 14mm}

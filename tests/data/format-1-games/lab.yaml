format: 1
title: Frozen Llamas
subtitle: Format one
game: danger-llamas
players: 3-4
wrinkles:
  - steal
  - safety-steve: {protects_from: [llama, blot-lord]}
  - blot-lord
  - personalities: {colours: {green: miss-turn}}
rulebook: rules.md
cards:
  - {kind: llama, count: 4}
  - {kind: alpaca, count: 2}
  - {kind: camel, count: 2, name: Dromedary, picture: photos/painted.jpg}
  - {kind: blot-lord, count: 4}
  - {kind: safety-steve, count: 4}
  - {kind: character, name: The Wizard, role: Professor, colour: blue, picture: art/characters/grant-wizard.svg}
  - spreadsheet: people.csv
    kind: character

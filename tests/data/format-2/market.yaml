title: Frozen Market
players: 2
layout: stall.yaml
logo: logo.svg
colours: {timber: "hsl(32, 60%, 80%)"}
icons: {stone: icons.svg#stone}
cards:
  - {for_each: {resource: [wood, stone], cost: [0, 2]}, name: $resource $cost}
  - {name: Fair, resource: wood, cost: 3, role: Event, text: "- Draw two cards.\n- Pay one {stone}.", count: 2}
  - {name: Wide, resource: stone, layout: wide.yaml}
checks:
  - {each: resource, at_least: 3, at_most: 4}
  - {where: {role: Event}, exactly: 2}
  - {per_player: 3, plus: 1}
  - {unique: name}

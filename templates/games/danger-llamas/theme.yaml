box_colour: red
side_colour: "#261a3a"
cover_colour: red
rays_colour: "#cc3624"
heading_colour: red
band: games/danger-llamas/band.svg
mascot: art/llama.svg
left_figure: art/safety-steve.svg
right_figure: art/blot-lord.svg

# Who fills the foot of a short page, in turn. What they say is in words.yaml.
asides:
  safety-steve: art/safety-steve.svg
  alpaca: art/alpaca.svg
  blot-lord: art/blot-lord.svg
  camel: art/camel.svg
  llama: art/llama.svg

# The fields that each kind of card has unless the deck gives them.
cards:
  llama: {layout: special, colour: red, picture: art/llama.svg, icon: icons/llama.svg,
          pattern: art/patterns/hazard.svg, hazard: yes}
  alpaca: {layout: special, colour: pink, picture: art/alpaca.svg, icon: icons/alpaca.svg, pattern: art/patterns/rays.svg}
  camel: {layout: special, colour: sand, picture: art/camel.svg, icon: icons/camel.svg, pattern: art/patterns/rays.svg}
  blot-lord: {layout: special, colour: midnight, picture: art/blot-lord.svg, icon: icons/blot-lord.svg,
              pattern: art/patterns/rays.svg}
  safety-steve: {layout: special, colour: teal, picture: art/safety-steve.svg, icon: icons/safety-steve.svg,
                 pattern: art/patterns/rays.svg}
  special: {layout: special, colour: purple, picture: art/emblem.svg, icon: icons/flask.svg, pattern: art/patterns/rays.svg}
  character: {layout: character, icon: icons/flask.svg}
  # A character also gets those of its colour.
  green: {icon: icons/green.svg}
  yellow: {icon: icons/yellow.svg}
  orange: {icon: icons/orange.svg}
  blue: {icon: icons/blue.svg}
  # For groups of other colours, and, from the end, for special cards of the user's own.
  symbols: {purple: art/symbols/moon.svg, red: art/symbols/heart.svg, teal: art/symbols/gem.svg,
            pink: art/symbols/flower.svg, cross: art/symbols/cross.svg, target: art/symbols/target.svg,
            bolt: art/symbols/bolt.svg}

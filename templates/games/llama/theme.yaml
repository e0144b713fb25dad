box_colour: purple
side_colour: "#12343f"
cover_colour: teal
rays_colour: "#6ecdcb"
dark_colour: "#12343f"
heading_colour: purple
mascot: art/numbers/llama.svg
left_figure: art/numbers/1.svg
right_figure: art/numbers/6.svg

# Who fills the foot of a short page, in turn. What they say is in words.yaml.
asides: {llama: art/numbers/llama.svg, five: art/numbers/5.svg, three: art/numbers/3.svg}

# The fields that each card has unless the deck gives them.
cards:
  1: {layout: number, colour: yellow, picture: art/numbers/1.svg}
  2: {layout: number, colour: orange, picture: art/numbers/2.svg}
  3: {layout: number, colour: red, picture: art/numbers/3.svg}
  4: {layout: number, colour: teal, picture: art/numbers/4.svg}
  5: {layout: number, colour: green, picture: art/numbers/5.svg}
  6: {layout: number, colour: blue, picture: art/numbers/6.svg, underline: yes}   # upside down, it would be a 9
  llama: {layout: party-llama, colour: purple, picture: art/numbers/llama.svg, icon: icons/party-llama.svg}
  number: {layout: number, colour: sand}   # with a value that the game has not

# Colours and pictures for the box and the rulebook. A game's theme changes only what it names.
box_colour: auto        # the commonest of the cards' colours that light lettering shows on
side_colour: auto       # the box's colour, darkened
cover_colour: blue
rays_colour: "#506fa2"
dark_colour: "#261a3a"
heading_colour: blue    # it must read on white
band: games/default/band.svg

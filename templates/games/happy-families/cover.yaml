# A hand of cards over the street, with the template's own lines on the lawn.
designed_for: 148mm x 210mm
background: $cover_colour
parts:
  sky: {picture: games/happy-families/art/sky.svg, fit: fill, focus: 50% 0%, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  logo: {picture: $deck_logo, fit: contain, plate: yes, left: 30%, right: 30%, top: 4%, height: 8%}
  title: {text: $deck_title, font: display, size: 56pt, line_height: 0.9, colour: "#d23430", outline: cream,
          left: 12mm, right: 12mm, top: 13%, height: 13%}
  subtitle: {text: $deck_subtitle, font: display, size: 20pt, colour: $dark_colour, darken: 30%,
             left: 16mm, right: 16mm, top: 26%, height: 6.5%}
  cards: {cards: 4, spread: 10, left: 8mm, right: 8mm, top: 33%, bottom: 33%}
  street: {picture: games/happy-families/art/street.svg, fit: contain, valign: bottom, left: 4mm, right: 4mm, bottom: 14.8%, height: 17%,
           low_ink: {lighten: 60%}}
  lawn: {shape: rectangle, fill: $dark_colour, left: 0mm, right: 0mm, bottom: 0mm, height: 15%, low_ink: {hide: yes}}
  lines: {text: $cover_text, font: display, size: 15pt, shrink_to: 8pt, line_height: 1.1, colour: cream,
          left: 9mm, right: 9mm, top: 86.5%, bottom: 7mm}

# Trumps: a portrait in laurels, over a row for each category. The picture takes whatever room the words leave.
# An edition is an award card: the same head in a drawn outfit, with one row starred.
designed_for: poker
background: $colour
# Each `foot` is a distance from the bottom of the card.
defaults: {colour: teal, picture_foot: 44mm, name_foot: 38.6mm, role_foot: 34mm, heading_right: 21.6mm}
cases:
  - {only_if: text, picture_foot: 50mm, name_foot: 44.6mm}
  - {only_if: [role, text], picture_foot: 53.4mm, name_foot: 48mm, role_foot: 43.4mm}
  - {only_if: edition, foil: "#f0b01e", shine: "#fff3b0", picture_foot: 44mm, name_foot: 40.4mm, heading_right: 25mm, head: 28mm}
  - {only_if: {picture_framed: cutout}, head: 34mm}   # any other face may sit high in its photo, and must clear the hat
  - {only_if: {edition: silver}, foil: "#aab6c6", shine: white}
  - {only_if: {edition: bronze}, foil: "#d08c58", shine: "#fbe0c4"}

parts:
  stripes: {picture: games/trumps/stripes.svg, fit: fill, tint: $colour, lighten: 16%,
            left: 0mm, right: 0mm, top: 0mm, bottom: $picture_foot, low_ink: {hide: yes}}
  foil: {shape: rectangle, only_if: edition, fill: [$shine, $foil], gradient: radial,
         left: 0mm, right: 0mm, top: 0mm, bottom: $picture_foot, low_ink: {hide: yes}}
  rays: {like: stripes, picture: art/patterns/rays.svg, only_if: edition, tint: $shine, lighten: 0%}
  laurel: {picture: games/trumps/laurel.svg, unless: edition, fit: contain, tint: "#ffd964",
           left: centre, width: 60mm, top: 0.5mm, height: 60mm, low_ink: {hide: yes}}
  photo: {picture: $picture, unless: [figure, edition], valign: bottom, rim: cream, corners: 3mm,
          left: 6mm, right: 6mm, top: 3mm, bottom: $picture_foot, low_ink: {lighten: 55%}}
  animal: {like: photo, only_if: figure, unless: [], fit: contain, top: 4mm}
  medal: {shape: circle, unless: [picture, edition], fill: cream, outline: ink, outline_width: 0.6mm,
          left: 14mm, right: 14mm, top: 8mm, bottom: $picture_foot}
  monogram: {text: $initials, unless: [picture, edition], font: display, size: 48pt, colour: $colour, darken: 25%,
             left: centre, width: 22mm, top: 9mm, bottom: $picture_foot}

  head: {picture: $picture, only_if: edition, rim: cream, corners: 16mm, left: centre, width: $head, bottom: 48mm, height: $head,
         low_ink: {lighten: 55%}}
  blank_head: {like: medal, shape: ellipse, only_if: edition, unless: picture, left: centre, width: 21mm, bottom: 50mm, height: 27mm}
  head_initials: {like: monogram, only_if: edition, unless: picture, size: 26pt, left: centre, width: 15mm, bottom: 58mm, height: 10mm}
  outfit: {picture: games/trumps/outfits/$award_outfit.svg, only_if: edition, fit: contain,
           left: centre, width: 58.4mm, bottom: 44mm, height: 44.7mm, low_ink: {lighten: 55%}}

  board: {shape: rectangle, fill: "#14284b", left: 0mm, right: 0mm, bottom: 0mm, height: $picture_foot, low_ink: {hide: yes}}
  ribbon: {shape: ribbon, fill: "#ffc933", outline: ink, outline_width: 0.5mm,
           left: 3mm, right: 3mm, bottom: $name_foot, height: 8mm}
  award_ribbon: {like: ribbon, only_if: edition, fill: cream}
  name: {text: $name, font: display, size: 17pt, shrink_to: 7pt, line_height: 0.95,
         left: 7.5mm, right: 7.5mm, bottom: $name_foot, height: 8mm}
  role: {text: $role, unless: edition, font: display, size: 9.5pt, colour: "#ffc933", left: 5mm, right: 5mm, bottom: $role_foot,
         height: 4.6mm, low_ink: {colour: ink}}
  text: {text: $text, unless: edition, size: 8pt, line_height: 1.1, italic: yes,
         left: 4.5mm, right: 4.5mm, bottom: 34.2mm, height: 9.6mm}
  sash: {shape: ribbon, only_if: [edition, role], fill: $foil, left: 3mm, right: 3mm, bottom: 34.4mm, height: 5.6mm}
  award_role: {text: $role, only_if: edition, font: display, size: 9.5pt,
               left: 5mm, right: 5mm, bottom: 34.4mm, height: 5.6mm}

  row: {shape: rectangle, rows: categories, row_gap: 0.6mm, fill: cream, corners: 1.6mm,
        left: 4.5mm, right: 4.5mm, bottom: 4.5mm, height: 29.2mm, low_ink: {fill: white, outline: $colour}}
  plate: {like: row, fill: $colour, lighten: 62%, right: 4.5mm, width: 16.5mm}
  starred: {shape: rectangle, only_if: award_row, row: $award_row, row_gap: 0.6mm, fill: [$shine, $foil], gradient: across,
            corners: 1.6mm, left: 4.5mm, right: 4.5mm, bottom: 4.5mm, height: 29.2mm, low_ink: {fill: $shine, outline: ink}}
  star: {like: starred, shape: star, fill: "#c22b28", corners: 0mm, right: 20.2mm, width: 4.6mm, low_ink: {fill: "#c22b28"}}
  arrow: {like: row, picture: games/trumps/$row_wins.svg, fit: contain, corners: 0mm, left: 5.8mm, width: 3.2mm,
          low_ink: {outline: none}}
  heading: {text: $row_heading, rows: categories, row_gap: 0.6mm, font: display, size: 10pt, line_height: 0.95, align: left,
            left: 10.2mm, right: $heading_right, bottom: 4.5mm, height: 29.2mm}
  value: {like: heading, text: $row_value, size: 12pt, align: centre, right: 5.5mm, width: 14.5mm}

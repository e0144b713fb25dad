# Trumps: somebody in costume, over a row for each category, with one starred. The picture takes whatever room the words leave.
# An edition is an award card: the same person in another costume, in laurels before a gold, silver or bronze disc.
designed_for: poker
background: $colour
# Each `foot` is a distance from the bottom of the card. The head is 76% of the outfit's height, and 9% above its foot.
defaults: {colour: teal, costume: captain, picture_foot: 44mm, name_foot: 38.6mm, role_foot: 34mm, heading_right: 21.6mm,
           outfit: 45.5mm, outfit_foot: 43.2mm, head: 34.6mm, head_foot: 47.3mm, ribbon: "#ffc933", blank_width: 21mm, blank_height: 30mm}
cases:
  - {only_if: text, unless: edition, picture_foot: 50mm, name_foot: 44.6mm,
     outfit: 39.7mm, outfit_foot: 49mm, head: 30.2mm, head_foot: 52.6mm, blank_width: 18mm, blank_height: 26mm}
  - {only_if: [role, text], unless: edition, picture_foot: 53.4mm, name_foot: 48mm, role_foot: 43.4mm,
     outfit: 36.5mm, outfit_foot: 52.2mm, head: 27.8mm, head_foot: 55.5mm, blank_width: 16.6mm, blank_height: 24mm}
  - {only_if: star_row, heading_right: 25mm}
  - {only_if: edition, foil: "#f0b01e", shine: "#fff3b0", ribbon: cream}
  - {only_if: {edition: silver}, foil: "#aab6c6", shine: "#e6ecf4"}
  - {only_if: {edition: bronze}, foil: "#d08c58", shine: "#f3cfa8"}

parts:
  far: {picture: "games/trumps/costumes/$costume.svg#far", fit: fill, tint: $colour, lighten: 36%,
        left: 0mm, right: 0mm, top: 0mm, bottom: $picture_foot, low_ink: {hide: yes}}
  near: {like: far, picture: "games/trumps/costumes/$costume.svg#near", lighten: 0%, darken: 24%}
  halo: {shape: circle, only_if: edition, fill: [$shine, $foil], outline: ink, outline_width: 0.5mm,
         left: centre, width: 42mm, top: 7.5mm, height: 42mm, low_ink: {fill: none, outline: $foil}}
  laurel: {picture: games/trumps/laurel.svg, only_if: edition, fit: contain, tint: $shine,
           left: centre, width: 60mm, top: 0.5mm, height: 60mm, low_ink: {hide: yes}}
  head: {picture: $picture, show: head, corners: 16mm, left: centre, width: $head, bottom: $head_foot, height: $head,
         low_ink: {lighten: 55%}}
  blank_head: {shape: ellipse, unless: picture, fill: cream, outline: ink, outline_width: 0.5mm,
               left: centre, width: $blank_width, bottom: $head_foot, height: $blank_height}
  initials: {text: $initials, unless: picture, font: display, size: 26pt, colour: $colour, darken: 25%,
             left: centre, width: 13mm, bottom: $head_foot, height: $blank_height}
  outfit: {picture: "games/trumps/costumes/$costume.svg#outfit", fit: contain,
           left: centre, width: 61mm, bottom: $outfit_foot, height: $outfit, low_ink: {lighten: 55%}}

  board: {shape: rectangle, fill: "#14284b", left: 0mm, right: 0mm, bottom: 0mm, height: $picture_foot, low_ink: {hide: yes}}
  ribbon: {shape: ribbon, fill: $ribbon, outline: ink, outline_width: 0.5mm, left: 3mm, right: 3mm, bottom: $name_foot, height: 8mm}
  name: {text: $name, font: display, size: 17pt, shrink_to: 7pt, line_height: 0.95,
         left: 7.5mm, right: 7.5mm, bottom: $name_foot, height: 8mm}
  role: {text: $role, font: display, size: 9.5pt, colour: "#ffc933", left: 5mm, right: 5mm, bottom: $role_foot,
         height: 4.6mm, low_ink: {colour: ink}}
  text: {text: $text, unless: edition, size: 8pt, line_height: 1.1, italic: yes,
         left: 4.5mm, right: 4.5mm, bottom: 34.2mm, height: 9.6mm}

  row: {shape: rectangle, rows: categories, row_gap: 0.6mm, fill: cream, corners: 1.6mm,
        left: 4.5mm, right: 4.5mm, bottom: 4.5mm, height: 29.2mm, low_ink: {fill: white, outline: $colour}}
  plate: {like: row, fill: $colour, lighten: 62%, right: 4.5mm, width: 16.5mm}
  starred: {shape: rectangle, only_if: star_row, row: $star_row, row_gap: 0.6mm, fill: ["#fff3b0", "#ffc933"], gradient: across,
            corners: 1.6mm, left: 4.5mm, right: 4.5mm, bottom: 4.5mm, height: 29.2mm, low_ink: {fill: "#fff3b0", outline: ink}}
  star: {like: starred, shape: star, fill: "#c22b28", corners: 0mm, right: 20.2mm, width: 4.6mm, low_ink: {fill: "#c22b28"}}
  arrow: {like: row, picture: games/trumps/$row_wins.svg, fit: contain, corners: 0mm, left: 5.8mm, width: 3.2mm,
          low_ink: {outline: none}}
  heading: {text: $row_heading, rows: categories, row_gap: 0.6mm, font: display, size: 10pt, line_height: 0.95, align: left,
            left: 10.2mm, right: $heading_right, bottom: 4.5mm, height: 29.2mm}
  value: {like: heading, text: $row_value, size: 12pt, align: centre, right: 5.5mm, width: 14.5mm}

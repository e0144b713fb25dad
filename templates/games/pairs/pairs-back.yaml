# The same at each quarter turn, or players could remember a tile by the way that it lies.
designed_for: 70mm x 70mm
background: "#5cbfae"
parts:
  cloth: {picture: games/pairs/gingham.svg, fit: contain, left: -10mm, right: -10mm, top: -10mm, bottom: -10mm,
          low_ink: {hide: yes}}
  rosette: {picture: games/pairs/rosette.svg, unless: deck_logo, fit: contain, left: centre, width: 54mm, top: centre,
            height: 54mm, low_ink: {lighten: 60%}}
  small_rosette: {like: rosette, only_if: deck_logo, unless: [], width: 29mm, height: 29mm}
  top_logo: {picture: $deck_logo, fit: contain, plate: yes, left: centre, width: 30mm, top: 5mm, height: 14mm}
  foot_logo: {like: top_logo, turn: 180, bottom: 5mm, height: 14mm}
  left_logo: {like: top_logo, turn: 270, left: 5mm, width: 14mm, top: centre, height: 30mm}
  right_logo: {like: left_logo, turn: 90, right: 5mm, width: 14mm}

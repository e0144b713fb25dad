background: [cream, "hsl(200, 60%, 85%)"]
defaults: {banner: sand}
cases:
  - {only_if: {resource: [wood]}, banner: [timber, gold]}
parts:
  banner: {shape: rectangle, fill: $banner, gradient: across, left: 0mm, right: 0mm, top: 0mm, height: 20mm}
  mark: {picture: "icons.svg#$resource", opacity: 25%, left: centre, width: 22mm, bottom: 12mm, height: 22mm}
  star: {shape: star, sides: 8, fill: [gold, navy], gradient: radial, right: 5mm, width: 9mm, bottom: 5mm, height: 9mm}
  seal: {shape: polygon, only_if: {role: Event}, fill: red, left: 5mm, width: 9mm, bottom: 5mm, height: 9mm}
  name: {text: $name, font: display, size: 18pt, colour: white, outline: navy, outline_width: 0.5mm,
         left: 6mm, right: 6mm, top: 6mm, height: 10mm}
  cost: {picture: "icons.svg#$resource", repeat: $cost, spacing: 1mm, left: 6mm, right: 6mm, top: 23mm, height: 6mm}
  role: {text: $role, valign: top, left: 6mm, right: 6mm, below: cost, gap: 2mm, height: 6mm}
  price: {like: role, text: Costs $cost, unless: {cost: 0}, below: role}
  text: {like: role, text: $text, hang: yes, below: price, height: 12mm}
  number: {text: $card_number of $card_total, left: 18mm, right: 18mm, bottom: 5mm, height: 5mm}

title: Frozen Lab
subtitle: Format 2
game: danger-llamas
players: 3
logo: logo.svg
dedication: For the freezer.
blurb: Bluff the bench.
colours: {boss: "#7a3b8f"}
groups: {PI: boss, Postdoc: yellow, Student: orange}
box: {front: front.yaml}
cover: cover.yaml
rulebook: rules.md
cards:
  - {kind: llama, count: 3}
  - {kind: special, name: Reviewer Two, count: 3, counts_as: neutral, power: Turn one more card.}
  - {kind: character, name: Cropped, role: PI, picture: photos/painted.jpg, crop: 22% 15% 56% 55%}
  - kind: character
    name: Cut Out
    group: Postdoc
    picture: photos/painted.jpg
    crop: 22% 15% 56% 55%
    cutout: yes
    cutout_margin: 4% 0% 4% 0%
    brighten: 30%
  - {kind: character, name: Single, role: Postdoc, text: Brings the cake.}
  - {kind: character, name: Lossless, role: PhD student, picture: photos/painted.png, crop: 20% 12% 60% 60%}
  - {kind: character, for_each: {group: [PI, Student], number: [1, 2]}, name: $group $number}
  - {kind: character, name: Last, group: Postdoc}
tokens:
  - {for_each: {value: [1, 5]}, colour: boss}
print:
  sets: 12
  shop_extras: yes
  box_templates:
    - title: Tuck box 60
      holds: 60
      sheet: [200mm, 160mm]
      left: [10mm, 40mm, 22mm, 90mm]
      front: [32mm, 40mm, 65mm, 90mm]
      right: [97mm, 40mm, 22mm, 90mm]
      back: [119mm, 40mm, 65mm, 90mm]
      lid: [32mm, 18mm, 65mm, 22mm]
      bottom: [32mm, 130mm, 65mm, 22mm]
      upside_down: [lid]

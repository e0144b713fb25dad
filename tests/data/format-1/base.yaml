format: 1
title: Frozen
game: danger-llamas
print: {paper: letter, sides: manual, flip: short-edge, orientation: auto, back_offset: [1mm, -0.5mm], low_ink: no}

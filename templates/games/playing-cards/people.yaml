always_on: [{kind: king}, {kind: queen}, {kind: jack}, {kind: ace}, {kind: joker}]
then_on: [{kind: number}]

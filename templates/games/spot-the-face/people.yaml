fill_up_to: [21 for 7, 31, 57, 73, 91]
always_on: [{kind: card}]
colours: ["#35c2c9"]   # one for all, since a colour that only some shared would look like a match

# A number keeps its drawing until there is somebody for it. From seven people on, they share its copies.
then_on: [{kind: number}]
colours: [yellow, orange, red, teal, green, blue]   # round each face on the box

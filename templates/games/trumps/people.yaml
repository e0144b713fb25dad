fill_up_to: 12
editions: [gold, silver, bronze]
editions_under: 25
colours: ["#e8553e", "#2fa8a5", "#8e5bc4", "#3f8fdc", "#58a845", "#e2609a"]

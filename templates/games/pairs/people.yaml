copies: 2
fill_up_to: 10
editions: [royal, party]
editions_under: 18
colours: ["#ffd45c", "#6cc5e8", "#f7879f", "#8fd06a", "#b79be6", "#ffa552", "#5cc9b8", "#f0685c"]

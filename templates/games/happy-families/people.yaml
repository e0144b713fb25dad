sets_of: 4
fill_up_to: 32
# One for each of the families in trade.yaml.
colours: ["#f49ac1", "#d23430", "#7b3f98", "#33803a", "#2f66b3", "#f0831e", "#35b3b0", "#ffc928",
          "#74bdee", "#1d6650", "#26335f", "#96602f", "#8e1b33", "#b9d23f", "#c93c8d", "#8c8f99"]

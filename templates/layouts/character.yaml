based_on: general
parts:
  text: {text: "$text\n**$power**\n**$action**"}

based_on: character
parts:
  name: {italic: yes}
  stamp: {picture: icons/flask.svg, rotate: 20, right: 6mm, top: 6mm, width: 10mm, height: 10mm}

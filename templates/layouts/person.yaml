# A person whose own row is not printed, as the preview shows them when no card does.
background: cream
parts:
  photo: {picture: $picture, left: 8%, right: 8%, top: 8%, bottom: 24%}
  name: {text: $name, font: display, size: 14pt, left: 8%, right: 8%, bottom: 8%, height: 14%}

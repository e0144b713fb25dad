# `party-llama` on a circle or hexagon.
based_on: party-llama
parts:
  value: {top: 33.15mm}
  icon: {left: 5.85mm, top: 24.75mm}
  foot_value: {bottom: 33.15mm, height: 5mm}
  foot_icon: {right: 5.85mm, bottom: 24.75mm}

# L.L.A.M.A.: the llama, whose corners show its head over the 10 points it costs.
based_on: number
parts:
  index: {shape: rectangle, corners: 50%, height: 17mm}
  value: {size: 16pt, top: 13.4mm, height: 5mm}
  icon: {picture: $icon, fit: contain, left: 5.15mm, top: 5mm, width: 8.2mm, height: 8.2mm}
  foot_index: {shape: rectangle, corners: 50%, height: 17mm}
  foot_value: {size: 16pt, bottom: 13.4mm, height: 5mm}
  foot_icon: {picture: $icon, fit: contain, rotate: 180, right: 5.15mm, bottom: 5mm, width: 8.2mm, height: 8.2mm}

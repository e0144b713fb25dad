# On a circle or hexagon, a logo takes the emblem's place.
based_on: danger-llamas-back
designed_for: 63.5mm x 63.5mm
parts:
  emblem: {width: 46mm, height: 46mm}
  small_emblem: {hide: yes}
  logo: {left: centre, width: 36mm, top: centre, height: 36mm}
  foot_logo: {hide: yes}

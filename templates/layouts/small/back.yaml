# `back` on a counter, which has no room for a title.
based_on: back
parts:
  plate: {outline_width: 1.4mm}
  title: {hide: yes}
  logo: {width: 32mm, top: centre, height: 32mm}
  top_stud: {width: 17mm, top: centre, height: 24mm}
  foot_stud: {hide: yes}

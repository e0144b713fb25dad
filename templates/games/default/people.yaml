# The drawn figures that take empty seats, the least alike first. Their names are in words.yaml.
figures:
  fox: {picture: art/figures/fox.svg}
  panda: {picture: art/figures/panda.svg}
  frog: {picture: art/figures/frog.svg}
  lion: {picture: art/figures/lion.svg}
  elephant: {picture: art/figures/elephant.svg}
  owl: {picture: art/figures/owl.svg}
  pig: {picture: art/figures/pig.svg}
  cat: {picture: art/figures/cat.svg}
  rabbit: {picture: art/figures/rabbit.svg}
  bear: {picture: art/figures/bear.svg}
  penguin: {picture: art/figures/penguin.svg}
  cow: {picture: art/figures/cow.svg}
  koala: {picture: art/figures/koala.svg}
  dog: {picture: art/figures/dog.svg}
  chick: {picture: art/figures/chick.svg}
  zebra: {picture: art/figures/zebra.svg}
  deer: {picture: art/figures/deer.svg}
  walrus: {picture: art/figures/walrus.svg}
  crab: {picture: art/figures/crab.svg}
  octopus: {picture: art/figures/octopus.svg}
  whale: {picture: art/figures/whale.svg}
  bee: {picture: art/figures/bee.svg}
  ladybird: {picture: art/figures/ladybird.svg}
  turtle: {picture: art/figures/turtle.svg}
  butterfly: {picture: art/figures/butterfly.svg}

title: Frozen Quiz
layout: plain.yaml
back: none
cards: [{name: Apple, count: 2}, {name: Cherry}, {name: Date}, {name: Elder}]

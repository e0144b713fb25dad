# This folder is not a game. Its starter is for decks that have none.
title: Just cards

starter:
  name: blank
  about: Your own, with no rules to check
  order: 1000
  columns: [name, text, colour, picture, count]
  list_entry: |
    # Each row of cards.csv is a card. Open it in Excel, Numbers or LibreOffice, and
    # save it as "CSV UTF-8". In the Text column, **bold** and *italic* work.
    - spreadsheet: cards.csv

    # Cards can be listed here too:
    # - name: Joker
    #   text: Counts as any other card.
    #   count: 2

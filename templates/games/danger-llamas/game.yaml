title: Danger Llamas
players: [3, 6]
kinds: [llama, alpaca, camel, blot-lord, safety-steve, character, special]
people: character
back: danger-llamas-back
shipped_decks: [lab2024.yaml, pub-night.yaml]

starter:
  name: lab2024
  about: A bluffing game, with your own people on the cards
  picture: art/llama.svg
  photos: 4 to 24
  order: 1
  list_file: characters.csv
  columns: [name, role, colour, picture, focus, text, power]
  fill_up: yes
  list_entry: |

    # The characters are the rows of characters.csv. Open it in Excel, Numbers or
    # LibreOffice, and save it as "CSV UTF-8". Only the Name column must be filled in.
    #   Colour    green, yellow, orange or blue
    #   Picture   a photo, such as photos/sam.jpg
    #   Crop      the part of it to show: left, top, width and height, as in 30% 5% 40% 50%
    #   Focus     with no Crop, the point to centre on: 50% 20% (across, then down)
    #   Cutout    yes removes the background; round or no keeps it, in a circle or a rectangle
    #   Brighten  for a dark photo: 30%
    #   Text      **bold**, *italic* and icons such as {llama} work
    #   Power     a house rule for this card, also printed in the rulebook
    # A word under Photo check keeps a warning about the photo; clear it if all is well.
    - spreadsheet: characters.csv
      kind: character

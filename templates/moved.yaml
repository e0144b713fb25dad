# Users' files may name a bundled file by where it used to be. An entry that ends in / stands for a folder.
art/characters/grant-wizard.svg: art/characters/funding-magician.svg
layouts/character.yaml: games/danger-llamas/character.yaml
layouts/special.yaml: games/danger-llamas/special.yaml
layouts/danger-llamas-back.yaml: games/danger-llamas/danger-llamas-back.yaml
layouts/number.yaml: games/llama/number.yaml
layouts/party-llama.yaml: games/llama/party-llama.yaml
layouts/llama-back.yaml: games/llama/llama-back.yaml
rulebooks/danger-llamas.md: games/danger-llamas/rulebook.md
rulebooks/danger-llamas-leaflet.md: games/danger-llamas/leaflet.md
rulebooks/danger-llamas-card.md: games/danger-llamas/rules-card.md
rulebooks/danger-llamas/: games/danger-llamas/chapters/
rulebooks/llama.md: games/llama/rulebook.md
rulebooks/llama-leaflet.md: games/llama/leaflet.md
rulebooks/llama-card.md: games/llama/rules-card.md

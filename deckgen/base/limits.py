"""How much input deckgen accepts. Each limit is far above real use; docs/limits.md lists them."""

MB = 1_000_000

CARDS = 100_000  # copies included
TOKENS = 10_000
GROUPS = 9  # different colours
PLAYERS = 100
TEXT_FILE_BYTES = 20 * MB  # a deck, layout, card list or template
YAML_DEPTH = 30
YAML_NODES = 1_000_000  # with aliases expanded
YAML_KEYS = 1_000  # in one mapping
CARD_LISTS = 100
LIST_COLUMNS = 200  # with a header
BASED_ON_DEPTH = 10
LAYOUT_PARTS = 200
TILES = 2_500  # copies of a tiled picture
FIELD_CHARACTERS = 10_000
WORKBOOK_UNZIPPED_BYTES = 100 * MB
PICTURE_BYTES = 200 * MB
PICTURE_PIXELS = 210_000_000  # a JPEG, which is decoded at reduced size
DECODED_PIXELS = 80_000_000
SVG_BYTES = 10 * MB
SVG_ELEMENTS = 20_000  # with <use> expanded
SVG_PATH_CHARACTERS = 2_000_000  # likewise
SVG_SECONDS = 60  # to draw its filters and masks
SVG_DEPTH = 100
SVG_INSIDE_SVG = 50  # as its pictures
SVG_INSIDE_DEPTH = 3
UPLOAD_BYTES = 60 * MB  # a photo dropped on the preview
ZIP_FILES = 2_000  # in a zip of photos
ZIP_BYTES = 2_000 * MB  # once unpacked
FONT_BYTES = 100 * MB
PROFILE_BYTES = 50 * MB
CACHE_BYTES = 1_000 * MB
LENGTH_MM = 2_000
TEMPLATE_SECONDS = 5
TEMPLATE_OUTPUT_CHARACTERS = 500_000

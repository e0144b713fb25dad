"""The book, the booklet, the leaflet and the rules card."""

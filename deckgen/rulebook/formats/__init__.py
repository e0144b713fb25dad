"""The A5 book and its folding sheets, the card-size booklet, the leaflet and the rules card."""

"""The live preview and card editor: a page served to this computer only. Its routes are private."""

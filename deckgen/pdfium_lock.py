"""PDFium is not thread-safe, so whoever calls it holds this lock."""

import threading

PDFIUM = threading.Lock()

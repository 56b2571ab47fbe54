"""How much the reader accepts. Each limit is far above any real rulebook."""

MAX_FILE_BYTES = 1_000_000_000
MAX_FILES = 10_000
MAX_PAGES = 20_000
MAX_TEXT_BYTES = 200_000_000
"""For a text, Markdown or HTML file, and for the XML that a DOCX expands to."""
MAX_STREAM_BYTES = 100_000_000
"""What one compressed stream of a PDF may expand to, unless it is an image."""
MAX_PAGE_DRAWING_BYTES = 60_000_000
"""The drawing instructions of one PDF page, with each form counted as often as it is drawn."""
MAX_PAGE_CHARACTERS = 200_000
MAX_NESTING = 500
"""Elements inside elements, in HTML."""
MAX_CLAUSE_DEPTH = 24
"""Deeper clauses are kept, as siblings at this depth."""

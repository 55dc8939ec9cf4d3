"""The "changes in existing law" print, as a Word document, a PDF or a page."""

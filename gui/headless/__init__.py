"""The workspace, pages, lessons, tables and documents. Nothing here imports Qt."""

"""Practice problems in the window, and worksheets."""

"""What a slide adds to a lab: text with formulas and pictures, and marks drawn by hand."""

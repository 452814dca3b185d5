"""The card that works out each step, and typeset formulas for any card."""

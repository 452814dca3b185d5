"""Pictures of a lab or a card, and the window’s exports."""

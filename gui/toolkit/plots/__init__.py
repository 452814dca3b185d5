"""The plot that every card draws on."""

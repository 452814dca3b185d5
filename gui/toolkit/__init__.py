"""The widgets, plots and blackboard that labs are built from."""

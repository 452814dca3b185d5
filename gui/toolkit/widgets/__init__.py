"""The look, and the small widgets that wear it."""

from PySide6.QtWidgets import QGraphicsItem, QWidget

from stepglass.gui.toolkit.widgets.event_errors import shield_subclasses

shield_subclasses(QWidget)
shield_subclasses(QGraphicsItem)

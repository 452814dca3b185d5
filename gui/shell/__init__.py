"""The window around the labs: playback, files, exports and lectures."""

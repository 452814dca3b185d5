"""What the application is showing, as plain values. No Qt."""

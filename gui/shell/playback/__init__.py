"""The trainer thread, background jobs and the transport bar."""

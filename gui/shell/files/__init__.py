"""The File menu: tables and documents coming in, and work being kept."""

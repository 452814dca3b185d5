"""Lessons: following one with a clicker, making one, presenting it and printing it."""

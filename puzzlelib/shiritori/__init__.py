"""Shiritori: each word starts with the letter that the last one ended with."""

"""The bench: a figure whose scene the reader composes."""

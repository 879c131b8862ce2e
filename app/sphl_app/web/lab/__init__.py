"""The laboratory at `/lab`: a Panel application that takes readings from any figure, and fits a line."""

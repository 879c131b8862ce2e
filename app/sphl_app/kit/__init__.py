"""What figures are made of: controls, marks, views and frames."""

"""What a diary shows."""

"""Charts, the appointment report and daily values as CSV."""

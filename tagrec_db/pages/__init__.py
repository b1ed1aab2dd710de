"""Pages of text, tables and plots, and their rendering as one HTML file that works offline."""

"""Results, and their JSON, CSV, frames and display."""

"""What benchmarks and tests both stand on: real processes, a browser, and simulated leagues."""

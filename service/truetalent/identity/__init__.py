"""Who is who: the one matcher, for files, fits and trajectories."""

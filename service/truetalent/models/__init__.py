"""The methods. Each is fitted to a population, and answers with one shape of posterior."""

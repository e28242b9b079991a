"""A Kalman filter over a chain of rates. It knows no side: the chain and the constants are passed in."""

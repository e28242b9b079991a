"""What the library and the client both return: the routes' replies, which also print, draw and convert."""

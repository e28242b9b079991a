"""From a player's rates to what he is worth: his playing time, his totals and his wins."""

"""From facts about who was sent, or else from their numbers, to one prior on their league."""

"""What a connection and the requests that come over it must know of each other."""

from dataclasses import dataclass


@dataclass(slots=True)
class Wire:
    # Bytes of replies that have been handed to the connection.
    handed: int = 0
    is_lost: bool = False
    # Whether it was lost while a reply was waiting for the caller to read.
    was_behind: bool = False

import hashlib
import sys

VNODES = 100
USE_MD5 = "--md5" in sys.argv


class ConsistentHashRing:
    def __init__(self):
        pass

    def add_server(self, server_id):
        pass

    def remove_server(self, server_id):
        pass

    def get_server(self, key):
        """The id of the key's server, or None if the ring is empty."""
        return None


def position(text):
    """Where a token or a key sits on the circle, from 0 to 2**32 - 1."""
    if USE_MD5:
        return int(hashlib.md5(text.encode("utf-8")).hexdigest()[:8], 16)
    return sum(index * ord(character) for index, character in enumerate(text, 1)) % 2**32


# The rest talks to the checker, and needs no change.
def main():
    sys.stdin.reconfigure(encoding="utf-8")
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    ring = ConsistentHashRing()
    for line in sys.stdin:
        command, _, argument = line.rstrip("\n").partition(" ")
        if command == "reset":
            ring = ConsistentHashRing()
        elif command == "add":
            ring.add_server(argument)
        elif command == "remove":
            ring.remove_server(argument)
        elif command == "get":
            server = ring.get_server(argument)
            print("null" if server is None else server)


if __name__ == "__main__":
    main()

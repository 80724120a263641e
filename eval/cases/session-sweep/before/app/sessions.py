import secrets
import time


class Sessions:
    def __init__(self):
        self._seen = {}

    def open(self):
        key = secrets.token_urlsafe(32)
        self._seen[key] = time.monotonic()
        return key

    def touch(self, key):
        if key not in self._seen:
            return False
        self._seen[key] = time.monotonic()
        return True

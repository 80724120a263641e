import secrets
import time

from app import settings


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

    def sweep(self):
        """Ends idle sessions, and returns how many there were."""
        cutoff = time.monotonic() - settings.SESSION_IDLE
        ended = 0
        for key, seen in self._seen.items():
            if seen < cutoff:
                del self._seen[key]
                ended += 1
        return ended

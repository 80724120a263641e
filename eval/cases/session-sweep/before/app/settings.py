import os

DATABASE = os.environ.get("DATABASE", "app.db")
# Minutes without a request before a session ends.
SESSION_IDLE = int(os.environ.get("SESSION_IDLE", "30"))

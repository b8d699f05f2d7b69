"""Real parts for tests: Redis, server processes, a socket client and a relay. All on loopback."""

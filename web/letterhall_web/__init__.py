"""The web tier. It keeps no state, and calls only the game service. Imports point down:

- `main` starts gunicorn, and `server` hands each connection to a probe, a socket or Flask.
- `live` is the sockets. `app` is Flask, which serves `api`, `pages` and the static files.
- The files beside this one are what those share: who is asking, in which language, and how a
  reply or a refusal is put.
"""

"""The words that engines play with, and the cache of what they build from them."""

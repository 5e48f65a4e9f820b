"""Internal. Guests, accounts and ratings."""

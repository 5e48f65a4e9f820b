"""Web Push: which addresses are allowed, the subscriptions, and sending to them."""

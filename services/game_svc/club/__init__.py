"""What a club needs to own a hall: its name, invitations, moderation and the like."""

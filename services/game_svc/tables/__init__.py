"""Internal. Tables, and the games played at them."""

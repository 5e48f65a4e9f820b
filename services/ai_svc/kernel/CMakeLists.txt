# One extension module for each kind of game.

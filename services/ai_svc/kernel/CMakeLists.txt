# One extension module for each kind of game.
add_subdirectory(crossword)
add_subdirectory(letterpress)

"""What GCG has no line for. Our records say it in notes, which other programs show as they are."""

DEPARTURES = {"resign": "resigned.", "timeout": "ran out of time.", "absent": "stayed away."}
NO_TURN = "Not a pass: a challenge left this player without a turn."
NO_TURN_LEFT = "Not a pass: the game is over, but other programs wait for six turns."
OVERTIME = "lost {} points in overtime."

from random import Random

import pytest

from ai_svc.computer import line_of
from ai_svc.engine import BadPosition
from ai_svc.engine.budget import Budget
from ai_svc.letterpress import LetterpressEngine, Position
from ai_svc.letterpress.amateurs import HABITS
from ai_svc.letterpress.lines import position_of
from ai_svc.words.word_list import EngineWords
from letterhall import rules, wire
from letterhall.levels import Level
from letterhall.rules import LETTERPRESS, Pass, Resign, Square, Word
from tests.ai_svc.letterpress import oracle

STRONG = [Level.EXPERT, Level.MASTER]
EASY = [Level.RELAXED, Level.NORMAL]


def position(board, owners, **fields):
    line = {"board": board.split(), "owners": owners.split(), "seat": 0} | fields
    return position_of(line)


def spelled(at, move):
    return "".join(at.board[r][c] for r, c in move.cells) if isinstance(move, Word) else None


def choice(words, at, level, offensive=(), seed=0):
    engine = LetterpressEngine(EngineWords.of(words.split(), offensive=offensive))
    return spelled(at, engine.choose(at, level, Budget(0.05), Random(seed)))


def random_case(rng):
    """Few distinct letters, so that words have many placements and rule each other out."""

    def letters(count):
        return "".join(rng.choices("ABCD", k=count))

    seats = rng.randint(2, 6)
    marks = [*map(str, range(seats))] * 2 + ["."]
    words = sorted({letters(rng.randint(2, 6)) for _ in range(10)})
    return words, position(
        " ".join(letters(4) for _ in range(3)),
        " ".join("".join(rng.choices(marks, k=4)) for _ in range(3)),
        players=seats,
        left=rng.sample(range(1, seats), rng.randint(0, min(1, seats - 2))),
        played=[letters(5)],
        repeats=rng.choice(["subsequence", "prefix"]),
    )


def test_counts_greedy_and_wins_agree_with_brute_force_for_any_number_of_players():
    wins = 0
    for seed in range(150):
        words, at = random_case(Random(seed))
        engine, tiles = LetterpressEngine(EngineWords.of(words)), oracle.referee_of(at)
        ends = list(oracle.outcomes(tiles, 0, at.order, words))
        best = max(oracle.lead(end, 0, at.order) for end in ends or [tiles])
        assert engine.count(at) == {"words": len(oracle.playable(tiles, words)), "best_lead": best}

        greedy, expert = (
            oracle.after(tiles, 0, engine.choose(at, level, Budget(1), Random(0)), at.order)
            for level in (Level.GREEDY, Level.EXPERT)
        )
        assert oracle.lead(greedy, 0, at.order) == best, seed
        if any(oracle.is_won(end, 0, at.order) for end in ends):
            wins += 1
            assert oracle.is_won(expert, 0, at.order), seed
    assert wins > 20


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, {"letters": "tricky", "repeats": "prefix"}),
        (3, {"board": "plus"}),
        (4, {"board": "large", "letters": "pairs", "rounds": 4}),
        (5, {"board": ["...", "...", "..."]}),
        (6, {"board": ["." * 8] * 8}),
    ],
)
def test_all_levels_play_legal_games_and_a_view_gives_the_true_position(
    everyday_computer, seats, options
):
    rng, engine = Random(seats), everyday_computer.engine(LETTERPRESS)
    options = rules.parse_options(LETTERPRESS, options)
    game = rules.start(LETTERPRESS, options, [False] * seats, now_ms=0, rng=rng)
    while (seat := game.to_move) is not None and game.turn < 60:
        at = Position.of(game)
        view = wire.to_json(wire.view_message(rules.view(game, seat, 0)))
        assert position_of(line_of(view)) == at
        action = engine.choose(at, rng.choice(list(Level)), Budget(0.002), rng)
        if seats > 2 and game.turn == 7:
            action = Resign()
        game = rules.apply(game, seat, action, now_ms=0, words=everyday_computer.words, rng=rng)
    assert game.position.played


@pytest.mark.parametrize("level", STRONG)
def test_a_bigger_word_is_passed_over_when_it_hands_over_the_win(level):
    # After TRAP the Q alone is left, and QUART takes it and the lead.
    at = position("QUA RTP", ".11 11.")
    assert choice("TRAP RAT QUART", at, Level.GREEDY, offensive=["QUART"]) == "TRAP"
    assert choice("TRAP RAT QUART", at, level, offensive=["QUART"]) == "RAT"


@pytest.mark.parametrize("level", EASY)
@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"idle_turns": 9},
        {"rounds_left": 9, "taken": [5, 1]},
        {"rounds_left": 1, "taken": [5, 1]},
        {"players": 3, "passes": 2},
    ],
)
@pytest.mark.parametrize("owners", ["001 0..", "000 00.", "111 11.", "..1 111"])
def test_an_amateur_passes_back_only_if_it_knows_no_word(level, fields, owners):
    at = position("CAT QQZ", owners, **{"passes": 1} | fields)
    assert {choice("CAT", at, level, seed=seed) for seed in range(3)} == {"CAT"}
    assert choice("DOG", at, level) is None


@pytest.mark.parametrize("level", STRONG)
def test_the_leader_answers_a_pass_by_passing(level):
    assert choice("CAT", position("CAT QQZ", "001 0..", passes=1), level) is None
    assert choice("CAT", position("CAT QQZ", "110 1..", passes=1), level) == "CAT"


@pytest.mark.parametrize("level", [*STRONG, *EASY])
def test_a_lost_board_is_not_filled(level):
    assert choice("AT", position("ATX QQZ", "..1 111"), level) is None


@pytest.mark.parametrize("level", STRONG)
def test_the_last_round_is_played_for_tiles_taken(level):
    at = position("CAT DOG", "00. ...", seat=1, rounds_left=1, taken=[4, 0])
    assert choice("DOG TOAD CATDOG", at, level) == "CATDOG"


@pytest.mark.parametrize("level", list(Level))
def test_no_level_plays_an_offensive_word_or_finds_one_where_there_is_none(level):
    at = position("CAT DOG", "... ...")
    assert choice("CATDOG AT", at, level, offensive=["CATDOG"]) != "CATDOG"
    assert choice("CATDOG", at, level, offensive=["CATDOG"]) is None
    assert choice("ZEBRA", at, level) is None


@pytest.mark.parametrize("level", list(Level))
def test_a_spent_budget_still_gives_a_word(everyday_computer, level):
    at = position("DOWUT BGCNW MMRKE CXASL PATGF", "..... " * 5)
    move = everyday_computer.engine(LETTERPRESS).choose(at, level, Budget(0, deadline=0), Random(0))
    assert spelled(at, move) in everyday_computer.words


@pytest.mark.parametrize("level", EASY)
def test_amateurs_play_short_everyday_words(standard_words, level):
    engine, amateur = LetterpressEngine(standard_words), HABITS[level.step].usually
    at = position("DOWUT BGCNW MMRKE CXASL PATGF", "01.11 1.11. ..1.1 0.111 ..1..")
    words = {spelled(at, engine.choose(at, level, Budget(1), Random(n))) for n in range(30)}
    assert len(words) > 10
    assert max(map(len, words)) <= amateur.longest
    assert max(standard_words.ranks[word] for word in words) <= amateur.vocabulary


def test_amateurs_can_play_a_list_that_has_no_ranks():
    assert choice("HUND KATZE", position("HUN DQQ", "... ..."), Level.RELAXED) == "HUND"


def test_analysis_ranks_different_words_and_finds_a_blunder(standard_words):
    engine = LetterpressEngine(standard_words)
    at = position("DOWUT BGCNW MMRKE CXASL PATGF", "01.11 1.11. ..1.1 0.111 ..1..")
    do = Word((Square(0, 0), Square(0, 1)))
    best, played = engine.rate(at, do, 5, Budget(5))
    assert len({move.words for move in best}) == 5
    assert [move.value for move in best] == sorted((m.value for m in best), reverse=True)
    assert (played.words, played.score) == (("DO",), 1)
    assert played.value < best[-1].value - 3
    assert engine.rate(at, best[0].action, 5, Budget(5))[1] == best[0]
    assert engine.hints(at, 5, Budget(5)) == best


def test_analysis_takes_passes_and_phonies_but_not_impossible_moves():
    engine, at = LetterpressEngine(EngineWords.of(["CATDOG"])), position("CAT DOG", "... ...")
    (win,), passed = engine.rate(at, Pass(), 1, Budget(1))
    assert (win.final_margin, win.win_chance, passed.final_margin) == (6, 1, -6)
    assert engine.rate(at, Word((Square(1, 2), Square(0, 0))), 1, Budget(1))[1].words == ("GC",)
    for cells in [(Square(0, 0), Square(5, 5)), (Square(0, 0), Square(0, 0))]:
        with pytest.raises(BadPosition):
            engine.rate(at, Word(cells), 1, Budget(1))


@pytest.mark.parametrize("level", STRONG)
def test_a_stalemate_is_put_off_when_the_rival_would_have_the_last_word(level):
    # After BC, CBA ends the game three tiles up. Taking the Z starts the count afresh.
    at = position("AQBJCXZ", "0.1.1..", idle_turns=38)
    assert choice("BC CBA AZ", at, Level.GREEDY, offensive=["CBA"]) == "BC"
    assert choice("BC CBA AZ", at, level, offensive=["CBA"]) == "AZ"


def test_master_finishes_a_won_game_though_it_could_go_on_taking_tiles():
    words = "AB BA ABC ACB BAC BCA CAB CBA EQ EZ ZE QE"
    at = position("EEEEE EEEEE ABCQZ", "00000 00000 111..")
    assert choice(words, at, Level.GREEDY) == "ABC"
    # The search ends by itself once it has the win.
    engine = LetterpressEngine(EngineWords.of(words.split()))
    assert set(spelled(at, engine.choose(at, Level.MASTER, Budget(60), Random(0)))) & set("QZ")


@pytest.mark.parametrize("level", EASY)
def test_an_amateur_offers_to_end_a_stuck_game_only_when_it_is_beaten(level):
    beaten, close = "111 11.", "111 00."
    assert choice("AT", position("CAT DOQ", beaten, idle_turns=6), level) is None
    assert choice("AT", position("CAT DOQ", beaten, idle_turns=5), level) == "AT"
    assert choice("AT", position("CAT DOQ", close, idle_turns=6), level) == "AT"


@pytest.mark.parametrize("level", [Level.at(step) for step in range(1, 6)])
def test_an_amateur_finds_a_word_for_a_leftover_q_once_the_game_is_stuck(everyday_words, level):
    ranks = everyday_words.ranks
    engine = LetterpressEngine(EngineWords.of([*ranks, "QAT", "QI"], ranks, coarse=["QI"]))

    def played(idle_turns):
        at = position("CAT DIQ", "100 00.", idle_turns=idle_turns)
        return spelled(at, engine.choose(at, level, Budget(1), Random(0)))

    assert "Q" not in played(5)
    assert played(6) == "QAT"


def test_higher_steps_find_the_experts_word_on_more_of_their_turns(standard_words):
    engine = LetterpressEngine(standard_words)
    at = position("DOWUT BGCNW MMRKE CXASL PATGF", "01.11 1.11. ..1.1 0.111 ..1..")

    def moves(step):
        return [engine.choose(at, Level.at(step), Budget(1), Random(n)) for n in range(30)]

    (best,) = set(moves(9))
    found = [moves(step).count(best) for step in range(5, 10)]
    assert found == sorted(set(found))


def test_relaxed_leaves_an_opening_that_normal_sees():
    # BAY leaves only the Z, and ZAB then wins.
    at = position("BAY ZQX", "11. .11")

    def choices(level):
        return [choice("BAY ZAB XA", at, level, ["ZAB"], seed) for seed in range(100)]

    # One time in sixteen, BAY does not come to mind.
    assert choices(Level.RELAXED).count("BAY") >= 85
    assert set(choices(Level.NORMAL)) == {"XA"}

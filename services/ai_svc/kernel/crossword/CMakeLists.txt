# The engine is compiled as one unit, which is quicker and lets the hot loops inline across files.
add_library(crossword_engine OBJECT
    board.cpp ceiling.cpp endgame.cpp endgame_path.cpp game.cpp guess.cpp hand.cpp lexicon.cpp
    plain.cpp position.cpp recall.cpp search.cpp sketch.cpp strategy.cpp survey.cpp text.cpp
    training.cpp)
set_target_properties(crossword_engine PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_options(crossword_engine PRIVATE ${KERNEL_WARNINGS})

nanobind_add_module(_crossword NB_STATIC NOMINSIZE module.cpp)
target_link_libraries(_crossword PRIVATE crossword_engine)
target_compile_options(_crossword PRIVATE ${KERNEL_WARNINGS})
install(TARGETS _crossword LIBRARY DESTINATION ai_svc/kernel)

nanobind_add_module(_letterpress NB_STATIC NOMINSIZE
    deal.cpp duel_moves.cpp duel_tree.cpp evaluation.cpp generator.cpp network.cpp
    turn.cpp module.cpp)
target_compile_options(_letterpress PRIVATE ${KERNEL_WARNINGS})
install(TARGETS _letterpress LIBRARY DESTINATION ai_svc/kernel)

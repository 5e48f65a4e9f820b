nanobind_add_module(_letterpress NB_STATIC NOMINSIZE
    deal.cpp evaluation.cpp generator.cpp turn.cpp module.cpp)
target_compile_options(_letterpress PRIVATE ${KERNEL_WARNINGS})
install(TARGETS _letterpress LIBRARY DESTINATION ai_svc/kernel)

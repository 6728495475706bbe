# Components are tested inside whole games: see stage.h.
tenon_tests(tenon_engine)
cmake_path(REPLACE_FILENAME TENON_DEFAULT_FONT DejaVuSans-Bold.ttf OUTPUT_VARIABLE bold_font)
target_compile_definitions(components_appearance_test PRIVATE TEST_BOLD_FONT="${bold_font}")

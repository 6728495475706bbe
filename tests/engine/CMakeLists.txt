add_compile_definitions(TEST_FONT="${TENON_DEFAULT_FONT}")
# The stage of ../components runs these games too.
tenon_tests(components_fixtures)

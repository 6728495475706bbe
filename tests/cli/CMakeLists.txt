tenon_tests(Tenon::tenon)
target_compile_definitions(cli_fixtures PUBLIC TEST_PROGRAM="$<TARGET_FILE:tenon-cli>")
add_dependencies(cli_fixtures tenon-cli)

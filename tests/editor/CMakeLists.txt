find_package(SDL3 REQUIRED CONFIG)
tenon_tests(SDL3::SDL3 Tenon::editor cli_fixtures)
add_dependencies(editor_fixtures tenon-editor)

# Every step draws whole frames, which takes a loaded machine without a GPU long.
get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 900)

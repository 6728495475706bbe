find_package(SDL3 REQUIRED CONFIG)
tenon_tests(SDL3::SDL3 Tenon::editor cli_fixtures)
add_dependencies(editor_fixtures tenon-editor)

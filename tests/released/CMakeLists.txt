# What a release promised: its API, and the files that it stored. Nothing here is made again.
tenon_tests(components_fixtures tenon_cli)
add_test(NAME released/api COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/api/holds.sh ${PROJECT_SOURCE_DIR}/include)

# What a release promised: its API, and the files that it stored. Nothing here is made again.
tenon_tests(components_fixtures tenon_cli)
add_test(NAME released/api COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/api/holds.sh ${PROJECT_SOURCE_DIR}/include)
add_test(NAME released/0.1 COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/files.sh $<TARGET_FILE:tenon-cli>
  ${CMAKE_CURRENT_SOURCE_DIR}/0.1)
set_tests_properties(released/0.1 PROPERTIES ENVIRONMENT "${TENON_TEST_ENVIRONMENT}")

# What a release promised: its API, and the files that it stored. Nothing here is made again.
tenon_tests(components_fixtures tenon_cli)
add_test(NAME released/api COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/api/holds.sh ${PROJECT_SOURCE_DIR}/include)
add_test(NAME released/0.1 COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/files.sh $<TARGET_FILE:tenon-cli>
  ${CMAKE_CURRENT_SOURCE_DIR}/0.1)
set_tests_properties(released/0.1 PROPERTIES ENVIRONMENT "${TENON_TEST_ENVIRONMENT}")

# With one header's section, so that it has warnings and lint.
add_library(released_holds OBJECT api/holds.c)
target_link_libraries(released_holds PRIVATE tenon_base)
target_compile_definitions(released_holds PRIVATE jobs_h)
target_compile_options(released_holds PRIVATE "SHELL:-include tenon/jobs.h")

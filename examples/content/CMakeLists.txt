if(TARGET tenon_content)
  add_executable(example_loader loader.c)
  target_link_libraries(example_loader PRIVATE tenon_content)
  add_test(NAME examples/loader COMMAND example_loader WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(examples/loader PROPERTIES
    PASS_REGULAR_EXPRESSION "^The maze is 7 by 3.\nUnloaded, its handle gives nothing.\n$")
endif()

if(TENON_CORE_ONLY)
  return()
endif()
add_executable(example_migration migration.c)
target_link_libraries(example_migration PRIVATE tenon_state)
add_test(NAME examples/saves/migration COMMAND ${CMAKE_COMMAND}
  -DPROGRAM=$<TARGET_FILE:example_migration> -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/migration.c
  -P ${CMAKE_CURRENT_SOURCE_DIR}/../core/check_output.cmake)

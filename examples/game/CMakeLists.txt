foreach(name systems screens save_service)
  add_executable(example_game_${name} ${name}.c)
  target_link_libraries(example_game_${name} PRIVATE Tenon::core)
  set_target_properties(example_game_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME examples/game/${name} COMMAND example_game_${name})
endforeach()
add_test(NAME examples/game/save_service_to_file COMMAND sh -c
  "rm -f score.txt && ./save_service score.txt && grep -x 'score 42' score.txt")

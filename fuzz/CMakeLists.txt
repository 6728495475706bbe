if(TENON_CORE_ONLY)
  return()
endif()

add_library(fuzz_support STATIC harness.c)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_support PUBLIC tenon_engine)
target_compile_definitions(fuzz_support PRIVATE FUZZ_GAME="${CMAKE_CURRENT_SOURCE_DIR}/game")

# Under libFuzzer a target searches for faults. In any other build it is a test, which replays the
# seeds and the inputs that once found one.
foreach(target values addresses resolver play replays save tilemap diff)
  add_executable(fuzz_${target} ${target}.c)
  target_link_libraries(fuzz_${target} PRIVATE fuzz_support)
  set_target_properties(fuzz_${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  if(TENON_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${target} PRIVATE replay.c)
    file(GLOB inputs CONFIGURE_DEPENDS seeds/${target}/* findings/${target}/*)
    add_test(NAME fuzz/${target} COMMAND fuzz_${target} ${inputs})
  endif()
endforeach()
target_link_libraries(fuzz_diff PRIVATE Tenon::tenon)

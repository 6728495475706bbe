# Each program must print exactly what the comment at its end says.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(example_core_${name} ${source})
  target_link_libraries(example_core_${name} PRIVATE Tenon::core)
  set_target_properties(example_core_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME examples/core/${name} COMMAND ${CMAKE_COMMAND}
    -DPROGRAM=$<TARGET_FILE:example_core_${name}> -DSOURCE=${source}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check_output.cmake)
endforeach()

# Every object file of the core goes into one program, which may ask for no library but libc's.
if(NOT TENON_SANITIZE)
  add_executable(example_core_whole component.c)
  target_link_libraries(example_core_whole PRIVATE
    "$<LINK_LIBRARY:WHOLE_ARCHIVE,tenon_game,tenon_world,tenon_reflect,tenon_base>")
  set_target_properties(example_core_whole PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_options(example_core_whole PRIVATE LINKER:--no-gc-sections)
  add_test(NAME examples/core/libc_alone COMMAND ${CMAKE_COMMAND}
    -DPROGRAM=$<TARGET_FILE:example_core_whole> -DREADELF=${CMAKE_READELF}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check_libraries.cmake)
endif()

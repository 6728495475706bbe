if(NOT TENON_CORE_ONLY)
  add_test(NAME examples/door
    COMMAND tenon-cli run ${CMAKE_CURRENT_SOURCE_DIR} --headless
      --play ${CMAKE_CURRENT_SOURCE_DIR}/tests/opens.xml)
endif()

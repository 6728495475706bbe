# The test install/package follows the tutorial with these files. This gives them warnings and lint.
if(TARGET Tenon::tenon)
  add_library(example_spring OBJECT src/spring.c)
  target_link_libraries(example_spring PRIVATE Tenon::tenon)
endif()

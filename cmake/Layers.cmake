# tenon_layer(NAME [LAYERS layer...] [LIBRARIES library...])
#
# Makes the static library tenon_NAME from the sources in the current folder and below it.
# A main.c is left out, so that a game can bring its own.
# A layer's tests link that layer alone, so a call against the direction of the layers fails to link.
function(tenon_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LAYERS;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(tenon_${name} STATIC ${sources})
  target_include_directories(tenon_${name}
    PUBLIC ${PROJECT_SOURCE_DIR}/include
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(tenon_${name} PRIVATE ${TENON_STRICT_WARNINGS} -fvisibility=hidden)
  list(TRANSFORM arg_LAYERS PREPEND tenon_)
  target_link_libraries(tenon_${name} PUBLIC ${arg_LAYERS} PRIVATE ${arg_LIBRARIES})
  # A project that has not enabled C++ links with the C compiler, which would leave this out.
  if(sources MATCHES "\\.cpp")
    target_link_libraries(tenon_${name} PRIVATE stdc++)
  endif()
endfunction()

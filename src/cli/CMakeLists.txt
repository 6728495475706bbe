tenon_layer(cli LAYERS engine LIBRARIES ${XXHASH_LIBRARY})
target_include_directories(tenon_cli SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(tenon_cli PRIVATE TENON_VERSION="${PROJECT_VERSION}")
add_library(Tenon::tenon ALIAS tenon_cli)

# The library is the whole program but for main, so that a game can bring its own.
get_target_property(sources tenon_cli SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
set_target_properties(tenon_cli PROPERTIES SOURCES "${sources}")

add_executable(tenon-cli main.c)
target_link_libraries(tenon-cli PRIVATE Tenon::tenon)
set_target_properties(tenon-cli PROPERTIES OUTPUT_NAME tenon)

tenon_layer(cli LAYERS engine pack document LIBRARIES ${XXHASH_LIBRARY})
target_include_directories(tenon_cli SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(tenon_cli PRIVATE TENON_VERSION="${PROJECT_VERSION}")
add_library(Tenon::tenon ALIAS tenon_cli)

add_executable(tenon-cli main.c)
target_link_libraries(tenon-cli PRIVATE Tenon::tenon)
set_target_properties(tenon-cli PROPERTIES OUTPUT_NAME tenon)

# What `tenon new` writes is built in.
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/templates/*)
add_custom_command(OUTPUT template_files.inc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/templates -DOUTPUT=template_files.inc
    -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${template_files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  COMMENT "Embedding the templates")
target_sources(tenon_cli PRIVATE template_files.inc)
target_include_directories(tenon_cli SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

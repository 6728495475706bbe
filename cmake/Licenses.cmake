# The target tenon-licenses, which `tenon pack` and the installation need.

set(TENON_SYSTEM_LIBRARIES "^(ld-linux|lib(c|m|mvec|dl|pthread|rt|util|resolv)\\.so)")
set(TENON_LICENSES ${PROJECT_BINARY_DIR}/share/tenon/licenses)

# The editor has every library that `tenon` has.
# It takes a few seconds, so it is done again only for a new list of dependencies.
add_custom_command(OUTPUT ${TENON_LICENSES}/tenon/LICENSE
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tenon-editor -DFOLDER=${TENON_LICENSES}
    -DLICENSE=${PROJECT_SOURCE_DIR}/LICENSE -DFONT=${TENON_DEFAULT_FONT}
    -DSYSTEM_LIBRARIES=${TENON_SYSTEM_LIBRARIES} -DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}
    -P ${PROJECT_SOURCE_DIR}/cmake/CollectLicenses.cmake
  COMMAND ${CMAKE_COMMAND} -E touch ${TENON_LICENSES}/tenon/LICENSE
  DEPENDS environment.yml cmake/CollectLicenses.cmake
  COMMENT "Collecting the libraries' licences"
  VERBATIM)
add_custom_target(tenon-licenses ALL DEPENDS ${TENON_LICENSES}/tenon/LICENSE)
add_dependencies(tenon-licenses tenon-editor)

# The licences of the libraries: `tenon pack` needs the target tenon-licenses, and the installation
# tenon-editor-licenses too.

set(TENON_SYSTEM_LIBRARIES "^(ld-linux|lib(c|m|mvec|dl|pthread|rt|util|resolv)\\.so)")
set(TENON_LICENSES ${PROJECT_BINARY_DIR}/share/tenon/licenses)

# tenon_licenses(NAME PROGRAM [DEPENDS file] [FIRST command...]) adds the licences of a program's
# libraries. That takes a few seconds, so it is done again only for a new list of dependencies.
function(tenon_licenses name program)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "DEPENDS" "FIRST")
  add_custom_command(OUTPUT share/${name}.stamp
    COMMAND ${arg_FIRST}
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${program} -DFOLDER=${TENON_LICENSES}
      -DLICENSE=${PROJECT_SOURCE_DIR}/LICENSE -DFONT=${TENON_DEFAULT_FONT}
      -DSYSTEM_LIBRARIES=${TENON_SYSTEM_LIBRARIES} -DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}
      -P ${PROJECT_SOURCE_DIR}/cmake/CollectLicenses.cmake
    COMMAND ${CMAKE_COMMAND} -E touch share/${name}.stamp
    DEPENDS environment.yml cmake/CollectLicenses.cmake ${arg_DEPENDS}
    COMMENT "Collecting the licences of ${program}'s libraries"
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS share/${name}.stamp)
endfunction()

tenon_licenses(tenon-licenses tenon FIRST ${CMAKE_COMMAND} -E rm -rf ${TENON_LICENSES})
tenon_licenses(tenon-editor-licenses tenon-editor DEPENDS share/tenon-licenses.stamp)
add_dependencies(tenon-licenses tenon-cli)
add_dependencies(tenon-editor-licenses tenon-editor tenon-licenses)

# What `cmake --install` and CPack deliver. The layers are joined into two libraries:
# libtenon-core.a, and libtenon.so, which brings its dependencies in lib/tenon. The editor is a third.

include(CMakePackageConfigHelpers)

# tenon_join(NAME KIND OUTPUT LAYER...) makes installed_NAME, which users know as Tenon::NAME.
function(tenon_join name kind output)
  set(target installed_${name})
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:tenon_\\0>" OUTPUT_VARIABLE objects)
  add_library(${target} ${kind} ${objects})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${output} EXPORT_NAME ${name})
  target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:include>)
  target_compile_features(${target} INTERFACE c_std_17)
  target_link_libraries(${target} INTERFACE m pthread)
endfunction()

function(tenon_install_pkg_config name description flags)
  configure_file(cmake/tenon.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

tenon_join(core STATIC tenon-core ${core_layers})
set_target_properties(installed_core PROPERTIES LINKER_LANGUAGE C)
install(TARGETS installed_core EXPORT Tenon ARCHIVE DESTINATION lib)
tenon_install_pkg_config(tenon-core "Tenon's object model" "-ltenon-core -lm -lpthread")
install(DIRECTORY include/tenon DESTINATION include)
install(FILES LICENSE README.md DESTINATION share/doc/tenon)
# With what the manual links to, as far as these sources have it.
install(FILES ARCHITECTURE.md CONTRIBUTING.md DESTINATION share/doc/tenon OPTIONAL)
install(DIRECTORY docs examples samples DESTINATION share/doc/tenon OPTIONAL)
install(DIRECTORY include DESTINATION share/doc/tenon)

if(NOT TENON_CORE_ONLY)
  tenon_join(tenon SHARED tenon ${layers})
  target_link_libraries(installed_tenon PRIVATE tenon_cli)
  target_link_options(installed_tenon PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map
    LINKER:--no-undefined)
  set_target_properties(installed_tenon PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1 LINKER_LANGUAGE CXX)
  tenon_install_pkg_config(tenon "${PROJECT_DESCRIPTION}" "-Wl,-rpath,\${libdir} -ltenon -lm")

  # The folders that it was built from come last. They serve a machine that has no Vulkan of its own.
  set_target_properties(installed_tenon PROPERTIES INSTALL_RPATH "$ORIGIN/tenon;${CMAKE_BUILD_RPATH}")
  set_target_properties(tenon-cli tenon-editor PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/tenon;${CMAKE_BUILD_RPATH}")
  install(TARGETS installed_tenon EXPORT Tenon LIBRARY DESTINATION lib)

  # The editor works on the engine's insides, so its library holds the engine too.
  tenon_join(editor SHARED tenon-editor ${layers} editor)
  target_link_libraries(installed_editor PRIVATE tenon_editor)
  get_target_property(link_options installed_tenon LINK_OPTIONS)
  set_target_properties(installed_editor PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1 LINKER_LANGUAGE CXX
    LINK_OPTIONS "${link_options}" INSTALL_RPATH "$ORIGIN/tenon;${CMAKE_BUILD_RPATH}")
  tenon_install_pkg_config(tenon-editor "Tenon's editor" "-Wl,-rpath,\${libdir} -ltenon-editor -lm")
  install(TARGETS installed_editor EXPORT Tenon LIBRARY DESTINATION lib)

  install(TARGETS tenon-cli tenon-editor RUNTIME_DEPENDENCY_SET dependencies RUNTIME DESTINATION bin)
  # ImGui links the display's libraries, which have to match the machine's drivers.
  install(RUNTIME_DEPENDENCY_SET dependencies DESTINATION lib/tenon
    PRE_EXCLUDE_REGEXES ${TENON_SYSTEM_LIBRARIES} "^lib(vulkan|GL|X|xcb)" POST_EXCLUDE_REGEXES "^(/usr)?/lib")
  install(DIRECTORY ${TENON_LICENSES} DESTINATION share/tenon)

  set(shells bash zsh fish)
  set(places bash-completion/completions/tenon zsh/site-functions/_tenon
    fish/vendor_completions.d/tenon.fish)
  foreach(shell place IN ZIP_LISTS shells places)
    cmake_path(GET place PARENT_PATH folder)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
    add_custom_command(OUTPUT share/${place} DEPENDS tenon-cli
      COMMAND tenon-cli completions --shell ${shell} > share/${place})
    install(FILES ${PROJECT_BINARY_DIR}/share/${place} DESTINATION share/${folder})
  endforeach()
  list(TRANSFORM places PREPEND share/)
  add_custom_target(tenon-installed ALL DEPENDS ${places})
  add_dependencies(tenon-installed installed_core installed_tenon installed_editor tenon-editor-licenses)
endif()

install(EXPORT Tenon NAMESPACE Tenon:: FILE TenonConfig.cmake DESTINATION lib/cmake/Tenon)
write_basic_package_version_file(TenonConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/TenonConfigVersion.cmake DESTINATION lib/cmake/Tenon)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME tenon-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
include(CPack)

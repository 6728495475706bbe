# Each way in which a project can get Tenon, tried in a folder outside the checkout.
foreach(way package pkg_config archive fetch_core fetch_engine)
  add_test(NAME install/${way}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/ways.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(install/${way} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK install)
endforeach()

# The C template is built here too, so that it gets the project's warnings and lint.
add_executable(template_c ${PROJECT_SOURCE_DIR}/templates/c/src/main.c)
target_link_libraries(template_c PRIVATE Tenon::tenon)
target_compile_definitions(template_c PRIVATE GAME_FOLDER="${PROJECT_SOURCE_DIR}/templates/c")
set_target_properties(template_c PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_test(NAME install/headers COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/headers.sh
  ${PROJECT_SOURCE_DIR}/include $<TARGET_FILE:installed_tenon>)
add_test(NAME install/exports COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh
  ${CMAKE_NM} $<TARGET_FILE:installed_tenon> ${CMAKE_CURRENT_SOURCE_DIR}/exports.txt)

if(TENON_CORE_ONLY)
  return()
endif()

# After changing the generator: build/bin/homestead-art samples/homestead/art
find_package(PNG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS homestead/*.c)
add_executable(homestead-art ${sources})
target_include_directories(homestead-art PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(homestead-art PRIVATE tenon_base PNG::PNG)

add_test(NAME tools/homestead_art_is_as_generated
  COMMAND sh -c [[rm -rf "$1" && mkdir "$1" && "$0" "$1" && diff -rq "$1" "$2"]]
    $<TARGET_FILE:homestead-art> ${CMAKE_CURRENT_BINARY_DIR}/art
    ${PROJECT_SOURCE_DIR}/samples/homestead/art)

find_program(TENON_LUA NAMES lua5.5 lua REQUIRED)
add_test(NAME tools/comet_sounds_are_as_generated
  COMMAND sh -c [[rm -rf "$2" && mkdir "$2" && "$0" "$1" "$2" && diff -rq "$2" "$3"]]
    ${TENON_LUA} ${CMAKE_CURRENT_SOURCE_DIR}/comet/sounds.lua ${CMAKE_CURRENT_BINARY_DIR}/sounds
    ${PROJECT_SOURCE_DIR}/samples/comet/sounds)

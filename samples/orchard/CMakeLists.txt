if(NOT TARGET Tenon::tenon)
  return()
endif()

set(sources src/director.c src/hedgehog.c src/main.c src/score.c src/wasp.c)
set(folder ORCHARD_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(orchard ${sources})
target_link_libraries(orchard PRIVATE Tenon::tenon)
target_compile_definitions(orchard PRIVATE ${folder} ORCHARD_MAIN=tn_main)

# What `orchard edit` starts.
add_executable(orchard-editor ${sources})
target_link_libraries(orchard-editor PRIVATE Tenon::editor)
target_compile_definitions(orchard-editor PRIVATE ${folder} ORCHARD_MAIN=tn_editor_main)

# After changing the generator: build/bin/orchard-art samples/orchard/art
add_executable(orchard-art generator/creatures.c generator/land.c generator/main.c generator/sounds.c)
target_include_directories(orchard-art PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(orchard-art PRIVATE tenon_content)

add_test(NAME samples/orchard_art_is_as_generated
  COMMAND sh -c [[rm -rf "$1" && mkdir "$1" && "$0" "$1" && diff -rq "$1" "$2"]]
    $<TARGET_FILE:orchard-art> ${CMAKE_CURRENT_BINARY_DIR}/art ${CMAKE_CURRENT_SOURCE_DIR}/art)

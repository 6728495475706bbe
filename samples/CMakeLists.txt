# A sample that is only XML and assets has nothing to build.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

if(TENON_CORE_ONLY)
  return()
endif()
set(TENON_OTHER_BUILD "" CACHE PATH "Another build of these sources, with which the samples must agree")
if(TENON_OTHER_BUILD)
  add_test(NAME samples/other_build COMMAND sh -c [[test ! -e "$1/build.ninja" || "$0" --build "$1"]]
    ${CMAKE_COMMAND} ${TENON_OTHER_BUILD})
  set_tests_properties(samples/other_build PROPERTIES FIXTURES_SETUP other_build)
endif()
# Sanitizers make each run ten times as slow, so under them only the comparison of builds is long.
set(ticks 10000)
set(soak_ticks 20000)
if(TENON_SANITIZE)
  set(ticks 300)
  set(soak_ticks 3000)
endif()

# A sample with a program of its own has a target of its folder's name.
file(GLOB games CONFIGURE_DEPENDS */game.xml)
foreach(game IN LISTS games)
  cmake_path(GET game PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  set(program ${name})
  if(TARGET ${name})
    set(folder)
  else()
    set(program tenon-cli)
  endif()
  set(out --out ${CMAKE_CURRENT_BINARY_DIR}/results/${name})
  add_test(NAME samples/${name} COMMAND ${program} test ${folder} ${out})
  add_test(NAME samples/${name}_repeats COMMAND ${program} verify ${folder} ${out} --ticks ${ticks})
  add_test(NAME samples/${name}_soaks
    COMMAND ${program} soak ${folder} --ticks ${soak_ticks} --draw 500 --size 160x90)
  set(tests samples/${name} samples/${name}_repeats samples/${name}_soaks)
  if(TENON_OTHER_BUILD)
    add_test(NAME samples/${name}_builds_agree
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare_builds.sh
        ${TENON_OTHER_BUILD}/bin/$<TARGET_FILE_NAME:${program}> $<TARGET_FILE:${program}>
        ${CMAKE_CURRENT_BINARY_DIR}/${name}.replay ${folder})
    set_tests_properties(samples/${name}_builds_agree PROPERTIES
      FIXTURES_REQUIRED other_build SKIP_RETURN_CODE 77)
    list(APPEND tests samples/${name}_builds_agree)
  endif()
  set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${TENON_TEST_ENVIRONMENT}" TIMEOUT 1800)
endforeach()

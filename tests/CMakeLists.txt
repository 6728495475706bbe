find_package(cmocka REQUIRED)

set(TENON_TEST_ASSETS ${PROJECT_SOURCE_DIR}/../shared/assets CACHE PATH
  "Third-party sample files. Tests that read them skip when the folder is absent.")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC tenon_base cmocka::cmocka)
target_compile_definitions(test_support PUBLIC
  TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  TEST_BINARY_DIR="${PROJECT_BINARY_DIR}"
  TEST_ASSETS_DIR="${TENON_TEST_ASSETS}")

# Pixels repeat only on one driver, so tests draw on the environment's lavapipe.
find_file(TENON_LAVAPIPE NAMES lvp_icd.x86_64.json lvp_icd.aarch64.json lvp_icd.json
  PATH_SUFFIXES share/vulkan/icd.d)
set(TENON_TEST_ENVIRONMENT
  VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1
  LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp
  UBSAN_OPTIONS=print_stacktrace=1)
if(TENON_LAVAPIPE)
  list(APPEND TENON_TEST_ENVIRONMENT VK_DRIVER_FILES=${TENON_LAVAPIPE})
endif()
set(TENON_TEST_ENVIRONMENT ${TENON_TEST_ENVIRONMENT} PARENT_SCOPE)

# tenon_tests(LIBRARY...): each *_test.c in the current folder becomes a program and a test.
# The folder's other C files are its fixtures, and are linked into each.
function(tenon_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB tests CONFIGURE_DEPENDS *_test.c)
  file(GLOB fixtures CONFIGURE_DEPENDS *.c)
  list(REMOVE_ITEM fixtures ${tests})
  set(libraries test_support ${ARGN})
  if(fixtures)
    add_library(${folder}_fixtures STATIC ${fixtures})
    target_link_libraries(${folder}_fixtures PUBLIC ${libraries})
    set(libraries ${folder}_fixtures)
  endif()
  foreach(source IN LISTS tests)
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "_test$" "" subject ${stem})
    add_executable(${folder}_${stem} ${source})
    target_link_libraries(${folder}_${stem} PRIVATE ${libraries})
    set_target_properties(${folder}_${stem} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    add_test(NAME ${folder}/${subject} COMMAND ${folder}_${stem})
    set_tests_properties(${folder}/${subject} PROPERTIES ENVIRONMENT "${TENON_TEST_ENVIRONMENT}")
  endforeach()
endfunction()

foreach(folder IN LISTS layers)
  add_subdirectory(${folder})
endforeach()
if(NOT TENON_CORE_ONLY)
  add_subdirectory(editor)
  add_subdirectory(released)
endif()
if(TENON_INSTALL AND NOT TENON_CORE_ONLY)
  add_subdirectory(install)
endif()

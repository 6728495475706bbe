tenon_tests(tenon_world)

# Some rules are about what does not compile, and what the compiler makes of what does.
add_library(world_without_misuse OBJECT compiler/misuse.c)
target_link_libraries(world_without_misuse PRIVATE tenon_world)
foreach(check misuse vectorise)
  add_test(NAME world/compiler_${check} COMMAND ${CMAKE_COMMAND}
    -DCOMPILER=${CMAKE_C_COMPILER} -DARCH=${TENON_ARCH} -DROOT=${PROJECT_SOURCE_DIR}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/compiler/${check}.cmake)
endforeach()

tenon_tests(tenon_render)

# The same tests again under Vulkan's validation layer, which prints what it finds.
if(NOT TENON_SANITIZE)
  foreach(subject graphics scenery material occlusion terrain effects vertices)
    add_test(NAME render/${subject}_validated COMMAND render_${subject}_test)
    set_tests_properties(render/${subject}_validated PROPERTIES
      ENVIRONMENT "${TENON_TEST_ENVIRONMENT};TENON_TEST_VALIDATE=1"
      FAIL_REGULAR_EXPRESSION "VUID-;Validation (Error|Warning)"
      SKIP_RETURN_CODE 77)
  endforeach()
endif()

find_package(Jolt REQUIRED GLOBAL)
# The package exports definitions that follow our build type, not the one that it was built with.
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS
  "JPH_SHARED_LIBRARY;JPH_NO_DEBUG;JPH_CROSS_PLATFORM_DETERMINISTIC;JPH_OBJECT_STREAM")
set_property(TARGET Jolt::Jolt APPEND PROPERTY
  INTERFACE_COMPILE_OPTIONS $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)

tenon_layer(physics LAYERS base reflect world content LIBRARIES Jolt::Jolt)

find_package(SDL3 REQUIRED CONFIG)
tenon_tests(tenon_input SDL3::SDL3)

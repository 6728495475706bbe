tenon_tests(tenon_physics)

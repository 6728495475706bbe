tenon_tests(tenon_reflect)

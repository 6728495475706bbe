tenon_tests(tenon_base)

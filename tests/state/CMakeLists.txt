tenon_tests(tenon_state)

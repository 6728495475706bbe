tenon_tests(tenon_game)

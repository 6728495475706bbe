tenon_tests(tenon_pack)

tenon_tests(tenon_scene)

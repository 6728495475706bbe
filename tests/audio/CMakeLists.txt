tenon_tests(tenon_audio)

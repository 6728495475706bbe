tenon_tests(tenon_content ${TENON_SNDFILE})

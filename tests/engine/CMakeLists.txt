# The stage of ../components runs these games too.
tenon_tests(components_fixtures)

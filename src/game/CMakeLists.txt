tenon_layer(game LAYERS world reflect base)
add_library(Tenon::core ALIAS tenon_game)

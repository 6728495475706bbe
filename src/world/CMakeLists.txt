tenon_layer(world LAYERS reflect)

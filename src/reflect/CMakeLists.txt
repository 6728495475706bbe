tenon_layer(reflect LAYERS base)

tenon_layer(components LAYERS
  base reflect world game content scene platform input render audio physics ui)

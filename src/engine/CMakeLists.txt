tenon_layer(engine LAYERS
  base reflect world game content scene platform input render audio physics ui state components)

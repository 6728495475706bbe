#include "components/stock.h"

#include <tenon/components/flat.h>

const tn_type *const tn_flat_components[] = {
    TN_TYPE(Sprite), TN_TYPE(TileMap),     TN_TYPE(Widget),  TN_TYPE(Panel), TN_TYPE(Label),
    TN_TYPE(Button), TN_TYPE(ProgressBar), TN_TYPE(Readout), TN_TYPE(Gauge), NULL,
};

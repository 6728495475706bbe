#include "components/stock.h"

#include <tenon/components/logic.h>

const tn_type *const tn_logic_components[] = {
    TN_TYPE(Health),
    TN_TYPE(Mover),
    TN_TYPE(TemporalTrigger),
    TN_TYPE(PositionalTrigger),
    TN_TYPE(Lifetime),
    TN_TYPE(Counter),
    TN_TYPE(Inventory),
    TN_TYPE(Spawner),
    TN_TYPE(Tween),
    TN_TYPE(Dialogue),
    NULL,
};

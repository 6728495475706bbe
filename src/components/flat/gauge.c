#include <tenon/address.h>
#include <tenon/components/flat.h>
#include <tenon/strings.h>

// Leaves `number` alone for a value of another kind. False while the object is not there.
static bool read_number(const tn_tick *tick, const char *address, double *number)
{
    tn_value value;
    if (!tn_read_at(tick->world, tick->object, address, &value))
        return false;
    if (value.kind == TN_KIND_INT || value.kind == TN_KIND_FLOAT)
        *number = value.kind == TN_KIND_INT ? (double)value.as.integer : (double)value.as.number;
    return true;
}

static void refresh(Gauge *self, const tn_tick *tick)
{
    const char *shows = tn_string_text(tick->world, self->shows);
    if (!*shows)
        return;
    double empty = (double)self->empty, full = (double)self->full, number = empty;
    bool known = read_number(tick, shows, &number);
    const char *full_from = tn_string_text(tick->world, self->full_from);
    known = known && (!*full_from || read_number(tick, full_from, &full));
    double share = known && full != empty ? (number - empty) / (full - empty) : 0;
    tn_set_field(tick->world, tick->self, "value", TN_FLOAT((float)fmin(fmax(share, 0), 1)));
}

TN_COMPONENT(Gauge, "A ProgressBar that follows a number of the game. It is empty while that object is not there.",
    TN_EXTENDS(ProgressBar),
    TN_FIELD(shows, "The number, such as player.Health.current.", .asset = "number address"),
    TN_FIELD(empty, "The number at which it is empty."),
    TN_FIELD(full, "The number at which it is full.", .initial = 100),
    TN_FIELD(full_from, "A number to follow in place of full, such as player.Health.max.", .asset = "number address", .spare_name_ = "gauge_full_from"),
    TN_COMMIT(refresh));

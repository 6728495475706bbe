#include <tenon/address.h>
#include <tenon/components/flat.h>
#include <tenon/strings.h>

static void refresh(Gauge *self, const tn_tick *tick)
{
    const char *address = tn_string_text(tick->world, self->shows);
    if (!*address)
        return;
    tn_value shown;
    float share = 0;
    if (tn_read_at(tick->world, tick->object, address, &shown) && self->full != self->empty) {
        double number = shown.kind == TN_KIND_INT     ? (double)shown.as.integer
                        : shown.kind == TN_KIND_FLOAT ? (double)shown.as.number
                                                      : (double)self->empty;
        double range = (double)self->full - (double)self->empty;
        share = (float)fmin(fmax((number - (double)self->empty) / range, 0), 1);
    }
    tn_set_field(tick->world, tick->self, "value", TN_FLOAT(share));
}

TN_COMPONENT(Gauge, "A ProgressBar that follows a number of the game. It is empty while that object is not there.",
    TN_EXTENDS(ProgressBar),
    TN_FIELD(shows, "The number, such as player.Health.current.", .asset = "number address"),
    TN_FIELD(empty, "The number at which it is empty."),
    TN_FIELD(full, "The number at which it is full.", .initial = 100),
    TN_COMMIT(refresh));

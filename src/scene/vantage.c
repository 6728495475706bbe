#include "scene/vantage.h"

#include <tenon/address.h>

#include <float.h>
#include <string.h>

const char *tn_path_after(const char *path, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(path, word, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

bool tn_see_object(const tn_vantage *from, const char *path, tn_target *target)
{
    tn_world *world = from->world;
    int up = tn_skip_parents(&path);
    if (up) {
        *target = (tn_target){.world = world, .object = from->self};
        while (up-- > 0 && tn_exists(world, target->object))
            target->object = tn_parent(world, target->object);
        return !*path && tn_exists(world, target->object);
    }
    const char *below_self = tn_path_after(path, "self"),
               *below = below_self ? below_self : tn_path_after(path, "other");
    *target = (tn_target){.world = world, .object = below_self ? from->self : from->other};
    if (!below) {
        target->object =
            tn_find(world, tn_exists(world, from->self) ? from->self : TN_NO_OBJECT, path);
        return !TN_IS_NULL(target->object) ||
               tn_find_on_named_screen(tn_game_of(world), path, target);
    }
    char names[512], *rest = *below ? names : NULL;
    snprintf(names, sizeof names, "%s", below);
    while (rest && !TN_IS_NULL(target->object))
        target->object = tn_find_child(world, target->object, strsep(&rest, "/"));
    return tn_exists(world, target->object);
}

bool tn_see_address(const tn_vantage *from, const tn_address *address, tn_target *target)
{
    return tn_see_object(from, address->path, target) && tn_find_target_component(address, target);
}

tn_field tn_addressed_field(const tn_address *address)
{
    tn_field field = *address->field;
    if (address->axis != TN_WHOLE)
        field.kind = TN_KIND_FLOAT;
    if (address->field->kind == TN_KIND_COLOR) {
        field.min = 0;
        field.max = 1;
    }
    return field;
}

tn_value tn_addressed_part(const tn_address *address, tn_value whole)
{
    if (address->axis == TN_WHOLE)
        return whole;
    float axes[4];
    memcpy(axes, &whole.as, sizeof axes);
    return TN_FLOAT(axes[address->axis]);
}

static float within(double number, double low, double high)
{
    return (float)fmin(fmax(number, fmax(low, -(double)FLT_MAX)), fmin(high, (double)FLT_MAX));
}

static tn_value number_as(tn_kind kind, double number, double low, double high)
{
    if (kind == TN_KIND_FLOAT)
        return TN_FLOAT(within(number, low, high));
    return TN_INT((int32_t)lround(fmin(fmax(number, fmax(low, INT32_MIN)), fmin(high, INT32_MAX))));
}

static tn_value kept_in_range(const tn_field *field, tn_value value)
{
    bool ranged = field->min != 0 || field->max != 0;
    double low = ranged ? field->min : -HUGE_VAL, high = ranged ? field->max : HUGE_VAL;
    if (tn_is_number(field->kind))
        return number_as(field->kind, tn_number_of(value), low, high);
    float axes[4];
    memcpy(axes, &value.as, sizeof axes);
    for (int i = 0; i < tn_kind_axes(field->kind); i++)
        axes[i] = within((double)axes[i], low, high);
    memcpy(&value.as, axes, sizeof axes);
    return value;
}

bool tn_write_computed(const tn_address *address, tn_target target, tn_value value, bool glides)
{
    tn_field field = tn_addressed_field(address);
    value = kept_in_range(&field, value);
    if (field.kind == TN_KIND_OBJECT)
        return tn_set_field(target.world, target.component, field.name, value);
    tn_setting setting = {
        .start = (uint8_t)(address->axis == TN_WHOLE ? 0 : (size_t)address->axis * sizeof(float)),
        .size = (uint8_t)tn_kind_size(field.kind),
    };
    memcpy(setting.bytes + setting.start, &value.as, setting.size);
    if (!glides || !tn_addresses_position(address))
        return tn_write_target(address, target, &setting, "");
    tn_vec3 position = tn_pending_position(target.world, target.object);
    memcpy((char *)&position + setting.start, &value.as, setting.size);
    return tn_set_position(target.world, target.object, position);
}

tn_value tn_carry_value(tn_value value, const tn_world *from, tn_world *to)
{
    if (from != to && value.kind == TN_KIND_STRING)
        value.as.string = tn_string_make(to, tn_string_text(from, value.as.string));
    else if (value.kind == TN_KIND_OBJECT && (from != to || !tn_exists(to, value.as.object)))
        value.as.object = TN_NO_OBJECT;
    return value;
}

tn_value tn_weigh_values(tn_value a, double a_share, tn_value b, double b_share)
{
    if (tn_is_number(a.kind))
        return number_as(a.kind, tn_number_of(a) * a_share + tn_number_of(b) * b_share, -HUGE_VAL,
                         HUGE_VAL);
    float left[4], right[4];
    memcpy(left, &a.as, sizeof left);
    memcpy(right, &b.as, sizeof right);
    for (int i = 0; i < tn_kind_axes(a.kind); i++)
        left[i] =
            within((double)left[i] * a_share + (double)right[i] * b_share, -HUGE_VAL, HUGE_VAL);
    memcpy(&a.as, left, sizeof left);
    return a;
}

tn_value tn_value_mix(tn_value a, tn_value b, float t)
{
    bool alike = a.kind == b.kind || (tn_is_number(a.kind) && tn_is_number(b.kind));
    if (!alike || !tn_is_quantity(a.kind))
        return t < 1 ? a : b;
    return tn_weigh_values(a, 1 - (double)t, b, (double)t);
}

static bool parse_address(tn_world *world, tn_object self, const char *text, tn_access access,
                          tn_address *address)
{
    if (!world)
        return false;
    tn_location at = tn_object_location(world, self);
    tn_diagnostics *diagnostics = tn_world_diagnostics(world);
    if (!tn_parse_address(tn_world_setup(world)->registry, text, access, address, at, diagnostics))
        return false;
    tn_kind kind = address->field->kind;
    return tn_is_quantity(kind) || kind == TN_KIND_BOOL || kind == TN_KIND_STRING ||
           tn_error(diagnostics, at, "wrong-kind",
                    "%s is of the kind %s, which is not read or written by address", text,
                    tn_kind_name(kind));
}

bool tn_read_at(tn_world *world, tn_object self, const char *address, tn_value *value)
{
    tn_address parsed;
    tn_target target;
    if (!parse_address(world, self, address, TN_READ, &parsed) ||
        !tn_see_address(&(tn_vantage){world, .self = self}, &parsed, &target))
        return false;
    if (value)
        *value = tn_carry_value(tn_addressed_part(&parsed, tn_read_target(&parsed, target)),
                                target.world, world);
    return true;
}

bool tn_write_at(tn_world *world, tn_object self, const char *address, tn_value value)
{
    tn_address parsed;
    tn_target target;
    if (!parse_address(world, self, address, TN_WRITE, &parsed))
        return false;
    tn_kind kind = tn_addressed_field(&parsed).kind;
    if (kind != value.kind && !(tn_is_number(kind) && tn_is_number(value.kind)))
        return tn_error(tn_world_diagnostics(world), tn_object_location(world, self), "wrong-kind",
                        "%s is of the kind %s, not %s", address, tn_kind_name(kind),
                        tn_kind_name(value.kind));
    return tn_see_address(&(tn_vantage){world, .self = self}, &parsed, &target) &&
           tn_write_computed(&parsed, target, tn_carry_value(value, world, target.world), true);
}

bool tn_parse_at(tn_world *world, const char *address, const char *text, tn_value *value)
{
    tn_address parsed;
    tn_problem problem;
    if (!parse_address(world, TN_NO_OBJECT, address, TN_READ, &parsed))
        return false;
    tn_field field = tn_addressed_field(&parsed);
    value = value ? value : &(tn_value){0};
    *value = (tn_value){.kind = field.kind};
    return tn_value_parse(&(tn_value_home){.registry = tn_world_setup(world)->registry}, &field,
                          TN_WHOLE, text ? text : "", &value->as, &problem) ||
           tn_error(tn_world_diagnostics(world), TN_NOWHERE, problem.code, "%s: %s", address,
                    problem.text);
}

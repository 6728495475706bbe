// Carrying a save's fields over to the type as it is now.
#include <tenon/migration.h>

#include "base/name.h"
#include "reflect/convert.h"
#include "world/schema.h"
#include "world/state.h"

#include <string.h>

struct tn_migration {
    tn_world *world;
    const tn_saved_type *type;
    _Alignas(16) char values[TN_MAX_FIELDS * 16];
    uint64_t lost[TN_MAX_FIELDS / 64]; // Saved fields that are still to be reported.
    tn_text text;
};

static tn_value_home home_of(tn_world *world)
{
    return (tn_value_home){.registry = world->def.registry, .blobs = &world->blobs};
}

static const tn_field *claim(tn_migration *old, const char *name)
{
    for (uint32_t i = 0; old && name && i < (uint32_t)old->type->field_count; i++) {
        if (tn_name_equal(old->type->fields[i].name, name)) {
            old->lost[i >> 6] &= ~tn_bit(i);
            return &old->type->fields[i];
        }
    }
    return NULL;
}

uint32_t tn_old_version(const tn_migration *old)
{
    return old ? old->type->version : 0;
}

bool tn_old_value(tn_migration *old, const char *field, tn_value *value)
{
    const tn_field *found = value ? claim(old, field) : NULL;
    if (found) {
        *value = (tn_value){.kind = found->kind};
        memcpy(&value->as, old->values + found->offset, tn_kind_size(found->kind));
    }
    return found;
}

const char *tn_old_text(tn_migration *old, const char *field)
{
    const tn_field *found = claim(old, field);
    if (!found)
        return NULL;
    tn_value_home home = home_of(old->world);
    tn_text_clear(&old->text);
    tn_value_format(&home, found, TN_WHOLE, old->values + found->offset, &old->text);
    return tn_text_get(&old->text);
}

const tn_type *tn_migration_type(const tn_migration *old)
{
    return old ? old->type->info->type : NULL;
}

tn_world *tn_migration_world(const tn_migration *old)
{
    return old ? old->world : NULL;
}

static int float_count(tn_kind kind)
{
    return kind == TN_KIND_FLOAT ? 1 : tn_kind_axes(kind);
}

// C code may have left a float outside its range, and a game must go on from what it had. Whole
// numbers are always checked, since they index things.
static bool is_trusted(tn_world *world, const tn_field *field, const void *value)
{
    int count = 1;
    tn_kind kind = field->kind;
    if (kind == TN_KIND_LIST) {
        kind = field->item;
        value = tn_blobs_items(&world->blobs, *(const tn_list *)value, &count);
    }
    if (!float_count(kind))
        return false;
    for (size_t i = 0; field->storage == TN_SAVED && i < (size_t)count * (size_t)float_count(kind);
         i++) {
        float number = ((const float *)value)[i];
        if (!isfinite(number) && !(field->initial_from && isnan(number)))
            return false;
    }
    return true;
}

static bool has_range(const tn_field *field)
{
    return field->min != 0 || field->max != 0;
}

// Gives a number that is out of its new range the nearest value that is in it.
static bool take_nearest(const tn_value_home *home, const tn_field *old, const void *from,
                         const tn_field *field, void *to)
{
    tn_field any = *field;
    any.min = any.max = 0;
    tn_value value;
    if (!has_range(field) || (field->kind != TN_KIND_INT && !float_count(field->kind)) ||
        !tn_convert_value(home, old, from, &any, &value.as, NULL))
        return false;
    if (field->kind == TN_KIND_INT)
        value.as.integer =
            (int32_t)fmin(fmax(value.as.integer, ceil(field->min)), floor(field->max));
    float *numbers = (float *)&value.as;
    for (int i = 0; i < float_count(field->kind); i++)
        numbers[i] = (float)fmin(fmax((double)numbers[i], field->min), field->max);
    return tn_convert_value(home, &any, &value.as, field, to, NULL);
}

// Gives what became of saved field `i`, for a message, or NULL if it was carried over as it was.
static const char *carry(tn_migration *old, int i, char *data, bool *written, tn_problem *problem)
{
    const tn_saved_type *type = old->type;
    *written = false;
    if (type->heirs[i] < 0)
        return tn_refuse(problem, "unknown-field", "there is no such field any more"), "is dropped";
    const tn_field *field = &type->fields[i], *heir = &type->info->fields[type->heirs[i]];
    const char *from = old->values + field->offset;
    tn_value_home home = home_of(old->world);
    *written = true;
    if (type->alike[i] && is_trusted(old->world, heir, from))
        return memcpy(data + heir->offset, from, tn_kind_size(heir->kind)), NULL;
    if (tn_convert_value(&home, field, from, heir, data + heir->offset, problem))
        return NULL;
    *written = take_nearest(&home, field, from, heir, data + heir->offset);
    return *written ? "takes the nearest value in its range" : "takes its default";
}

static void report(tn_save_reader *loader, tn_migration *old, int i, char *data)
{
    const tn_saved_type *type = old->type;
    // The fault is found again rather than kept for each field, which must not undo the migration.
    const tn_field *heir = type->heirs[i] < 0 ? NULL : &type->info->fields[type->heirs[i]];
    tn_value kept;
    if (heir)
        memcpy(&kept.as, data + heir->offset, tn_kind_size(heir->kind));
    bool written;
    tn_problem problem;
    const char *outcome = carry(old, i, data, &written, &problem);
    if (heir)
        memcpy(data + heir->offset, &kept.as, tn_kind_size(heir->kind));
    if (outcome)
        tn_report_loss(loader, "%s.%s %s: %s", type->name, type->fields[i].name, outcome,
                       problem.text);
}

// The world that is being read into has a list of its own.
static uint64_t count_errors(const tn_save_reader *loader, const tn_world *world)
{
    return tn_diagnostics_errors(loader->diagnostics) +
           tn_diagnostics_errors(world->def.diagnostics);
}

void tn_load_fields(tn_save_reader *loader, tn_world *world, const tn_saved_type *type, void *data,
                    uint64_t carried[TN_MAX_FIELDS / 64])
{
    tn_migration old;
    old.world = world;
    old.type = type;
    old.text = (tn_text){.allocator = world->allocator};
    memset(old.lost, 0, sizeof old.lost);
    for (int i = 0; i < type->field_count; i++)
        tn_load_value(loader, world, &type->fields[i], old.values + type->fields[i].offset);
    if (loader->in.failed || !type->info)
        return;

    for (int i = 0; i < type->field_count; i++) {
        bool written;
        tn_problem problem;
        if (carry(&old, i, data, &written, &problem)) {
            old.lost[i >> 6] |= tn_bit((uint32_t)i);
            tn_require_memory(loader, strcmp(problem.code, "out-of-memory") != 0);
        }
        if (written && carried)
            carried[type->heirs[i] >> 6] |= tn_bit((uint32_t)type->heirs[i]);
    }
    if (type->migrate) {
        uint64_t errors = count_errors(loader, world);
        ((void (*)(void *, tn_migration *))type->migrate)(data, &old);
        if (count_errors(loader, world) != errors)
            tn_refuse_save(loader, "failed-migration", "its %s could not be migrated", type->name);
    }
    tn_require_memory(loader, !old.text.failed);
    tn_text_free(&old.text);
    for (uint32_t word = 0; word < TN_COUNT_OF(old.lost); word++)
        tn_each_bit (i, word, old.lost[word])
            report(loader, &old, (int)i, data);
}

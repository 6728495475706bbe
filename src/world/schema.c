#include "world/schema.h"

#include "base/name.h"
#include "reflect/convert.h"
#include "reflect/description.h"
#include "reflect/registry.h"
#include "world/state.h"

#include <tenon/strings.h>

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "saves are little-endian");

enum { MOST_NEEDS = 4096 };

bool tn_require(tn_save_reader *loader, bool ok)
{
    loader->in.failed |= !ok;
    return !loader->in.failed;
}

bool tn_require_memory(tn_save_reader *loader, bool ok)
{
    loader->out_of_memory |= !ok;
    return tn_require(loader, ok);
}

bool tn_refuse_save(tn_save_reader *loader, const char *code, const char *format, ...)
{
    if (loader->in.failed)
        return false;
    va_list arguments;
    va_start(arguments, format);
    tn_vformat(loader->reason, sizeof loader->reason, format, arguments);
    va_end(arguments);
    loader->refusal = code;
    return tn_require(loader, false);
}

void tn_report_loss(tn_save_reader *loader, const char *format, ...)
{
    char what[512];
    va_list arguments;
    va_start(arguments, format);
    tn_vformat(what, sizeof what, format, arguments);
    va_end(arguments);
    if (!loader->in.failed)
        tn_warning(loader->diagnostics, TN_NOWHERE, "not-carried-over", "%s: %s", loader->source,
                   what);
}

void *tn_reader_alloc(tn_save_reader *loader, size_t count, size_t size)
{
    void *items = tn_arena_alloc(&loader->arena, (count + 1) * size);
    return tn_require_memory(loader, items) ? items : NULL;
}

uint32_t tn_read_count(tn_save_reader *loader, uint32_t most)
{
    return (uint32_t)tn_read_varint(&loader->in, TN_MIN(most, loader->in.size));
}

tn_version tn_version_of(const tn_type *type)
{
    for (const tn_member *member = tn_type_members(type); member->kind; member++)
        if (member->kind == TN_MEMBER_VERSION)
            return member->as.version;
    return (tn_version){0};
}

static bool could_have_written(const tn_type_info *info, const tn_saved_type *type)
{
    for (int i = 0; i < type->field_count; i++)
        if (!tn_type_field(info, type->fields[i].name))
            return false;
    return type->field_count > info->field_count / 2; // It may have gained some since.
}

const tn_type_info *tn_heir_of_type(tn_registry *registry, const tn_saved_type *type,
                                    tn_save_reader *loader)
{
    (void)loader;
    const tn_type_info *info = tn_registry_find(registry, type->name);
    // The save may be older than that stock class, and mean the game's own.
    if (info && tn_yields(registry, info) && !could_have_written(info, type))
        info = NULL;
    for (int id = 0; !info && id < tn_registry_count(registry); id++) {
        const tn_type_info *other = tn_registry_at(registry, id);
        if (other &&
            tn_word_place(tn_version_of(other->type).was, type->name, strlen(type->name)) >= 0)
            info = other;
    }
    return info && !info->type->is_interface ? info : NULL;
}

static bool is_saved(const tn_need *need)
{
    return need->kind == TN_NEED_SIBLING || need->kind == TN_NEED_ANCESTOR ||
           need->kind == TN_NEED_OBJECT;
}

void tn_save_type(tn_writer *out, const char *name, const tn_type_info *info)
{
    tn_write_text(out, name);
    tn_write_varint(out, tn_version_of(info->type).number);
    uint32_t fields = 0, needs = 0;
    for (int i = 0; i < info->field_count; i++)
        fields += info->fields[i].storage != TN_DERIVED;
    tn_write_varint(out, fields);
    for (const tn_field *field = info->fields; fields > 0; field++) {
        if (field->storage == TN_DERIVED)
            continue;
        fields--;
        tn_write_text(out, field->name);
        tn_write_varint(out, field->kind);
        tn_write_varint(out, field->kind == TN_KIND_LIST ? field->item : TN_KIND_NONE);
        tn_write_text(out, field->choices);
        tn_write_value(out, field->min);
        tn_write_value(out, field->max);
    }
    for (int i = 0; i < info->need_count; i++)
        needs += is_saved(&info->needs[i]);
    tn_write_varint(out, needs);
    for (int i = 0; i < info->need_count; i++) {
        if (is_saved(&info->needs[i])) {
            tn_write_text(out, info->needs[i].name);
            tn_write_varint(out, info->needs[i].kind);
        }
    }
}

bool tn_load_type(tn_save_reader *loader, tn_saved_type *type)
{
    tn_reader *in = &loader->in;
    *type = (tn_saved_type){.name = tn_read_text(in)};
    type->version = (uint32_t)tn_read_varint(in, UINT32_MAX);
    type->field_count = (int)tn_read_count(loader, TN_MAX_FIELDS);
    if (!(type->fields = tn_reader_alloc(loader, (size_t)type->field_count, sizeof(tn_field))))
        return false;
    for (tn_field *field = type->fields; field < type->fields + type->field_count; field++) {
        *field = (tn_field){.name = tn_read_text(in), .offset = type->size, .storage = TN_RUNTIME};
        field->kind = (tn_kind)tn_read_varint(in, TN_KIND_LIST);
        field->item = (tn_kind)tn_read_varint(in, TN_KIND_LIST - 1);
        field->choices = tn_read_text(in);
        tn_read_value(in, field->min);
        tn_read_value(in, field->max);
        if (!tn_require(loader, field->kind && (field->kind == TN_KIND_LIST) == !!field->item))
            return false;
        type->size += TN_MAX(tn_kind_size(field->kind), 4);
    }
    type->need_count = (int)tn_read_count(loader, MOST_NEEDS);
    if (!(type->needs = tn_reader_alloc(loader, (size_t)type->need_count, sizeof(tn_need))))
        return false;
    for (tn_need *need = type->needs; need < type->needs + type->need_count; need++) {
        need->name = tn_read_text(in);
        need->kind = (tn_need_kind)tn_read_varint(in, TN_NEED_OBJECT);
    }
    return !in->failed;
}

static bool are_alike(const tn_field *old, const tn_field *field)
{
    return old->kind == field->kind && (old->kind != TN_KIND_LIST || old->item == field->item) &&
           old->min == field->min && old->max == field->max &&
           strcmp(old->choices, field->choices ? field->choices : "") == 0;
}

bool tn_match_fields(tn_save_reader *loader, tn_saved_type *type, const tn_type_info *info)
{
    tn_version version = tn_version_of(info->type);
    if (type->version > version.number)
        return tn_refuse_save(loader, "newer-save",
                              "it is from a newer game: its %s is at version %u, and this game's "
                              "at %u",
                              type->name, type->version, version.number);
    type->heirs = tn_reader_alloc(loader, (size_t)type->field_count, sizeof *type->heirs);
    type->alike = tn_reader_alloc(loader, (size_t)type->field_count, sizeof *type->alike);
    if (!type->heirs || !type->alike)
        return false;
    type->info = info;
    type->migrate = type->version < version.number ? version.migrate : NULL;
    for (int i = 0; i < type->field_count; i++) {
        const tn_field *heir =
            tn_heir_of(type->fields, type->field_count, i, info->fields, info->field_count);
        type->heirs[i] = (int16_t)(heir ? heir - info->fields : -1);
        type->alike[i] = heir && are_alike(&type->fields[i], heir);
    }
    return true;
}

void tn_save_object(tn_writer *out, tn_object object)
{
    tn_write_varint(out, object.index);
    tn_write_varint(out, object.generation);
}

static uint32_t load_word(tn_save_reader *loader)
{
    return (uint32_t)tn_read_varint(&loader->in, UINT32_MAX);
}

tn_object tn_load_object(tn_save_reader *loader)
{
    uint32_t index = load_word(loader);
    return (tn_object){index, load_word(loader)};
}

void tn_save_ref(tn_writer *out, tn_ref ref)
{
    tn_save_object(out, ref.object);
    tn_write_varint(out, ref.pool);
    tn_write_varint(out, ref.generation);
}

tn_ref tn_load_ref(tn_save_reader *loader)
{
    tn_ref ref = {.object = tn_load_object(loader)};
    ref.pool = load_word(loader);
    ref.generation = load_word(loader);
    return ref;
}

void tn_save_location(tn_writer *out, tn_location at)
{
    tn_write_text(out, at.file);
    if (!at.file || !*at.file)
        return;
    tn_write_varint(out, at.line);
    tn_write_varint(out, at.column);
    tn_write_varint(out, at.length);
}

// For texts of which a game has few, and that must outlive the world.
static tn_string load_constant(tn_save_reader *loader, tn_registry *registry)
{
    const char *text = tn_read_text(&loader->in);
    tn_string string = *text ? tn_constant_string(registry, text) : (tn_string){0, 0};
    tn_require_memory(loader, !*text || !TN_IS_NULL(string));
    return string;
}

tn_location tn_load_location(tn_save_reader *loader, tn_registry *registry)
{
    tn_string file = load_constant(loader, registry);
    if (TN_IS_NULL(file))
        return TN_NOWHERE;
    tn_location at = {.file = tn_constant_text(registry, file), .line = load_word(loader)};
    at.column = load_word(loader);
    at.length = load_word(loader);
    return at;
}

static void save_item(tn_writer *out, const tn_world *world, tn_kind kind, const void *value)
{
    const tn_string *strings = value;
    switch (kind) {
    case TN_KIND_OBJECT: tn_save_object(out, *(const tn_object *)value); break;
    case TN_KIND_STRING:
    case TN_KIND_TYPE_NAME:
    case TN_KIND_ASSET:
        for (size_t i = 0; i < tn_kind_size(kind) / sizeof *strings; i++)
            tn_write_text(out, tn_string_text(world, strings[i]));
        break;
    default: tn_write_bytes(out, value, tn_kind_size(kind));
    }
}

void tn_save_value(tn_writer *out, const tn_world *world, const tn_field *field, const void *value)
{
    if (field->kind != TN_KIND_LIST) {
        save_item(out, world, field->kind, value);
        return;
    }
    tn_list list = *(const tn_list *)value;
    int count;
    const char *items = tn_list_items(world, list, &count);
    if (tn_blobs_item_kind(&world->blobs, list) != field->item)
        count = 0;
    tn_write_varint(out, (uint64_t)count);
    for (size_t i = 0; i < (size_t)count; i++)
        save_item(out, world, field->item, items + i * tn_kind_size(field->item));
}

static void load_item(tn_save_reader *loader, tn_world *world, tn_kind kind, void *value)
{
    tn_string *strings = value;
    switch (kind) {
    case TN_KIND_BOOL: *(bool *)value = tn_read_varint(&loader->in, 1); break;
    case TN_KIND_OBJECT: *(tn_object *)value = tn_load_object(loader); break;
    case TN_KIND_STRING:
        tn_require_memory(loader,
                          tn_blobs_add_string(&world->blobs, tn_read_text(&loader->in), strings));
        break;
    case TN_KIND_TYPE_NAME:
    case TN_KIND_ASSET:
        for (size_t i = 0; i < tn_kind_size(kind) / sizeof *strings; i++)
            strings[i] = load_constant(loader, world->def.registry);
        break;
    default: tn_read_bytes(&loader->in, value, tn_kind_size(kind));
    }
}

void tn_load_value(tn_save_reader *loader, tn_world *world, const tn_field *field, void *value)
{
    if (field->kind != TN_KIND_LIST) {
        load_item(loader, world, field->kind, value);
        return;
    }
    *(tn_list *)value = (tn_list){0, 0};
    size_t count = tn_read_count(loader, INT32_MAX), size = tn_kind_size(field->item);
    char *items = count ? tn_alloc(world->allocator, count * size) : NULL;
    if (!count || !tn_require_memory(loader, items))
        return;
    for (size_t i = 0; i < count; i++)
        load_item(loader, world, field->item, items + i * size);
    tn_require_memory(loader,
                      tn_blobs_add_list(&world->blobs, field->item, items, (int)count, value));
    tn_free(world->allocator, items, count * size);
}

void tn_save_fields(tn_writer *out, const tn_world *world, const tn_type_info *info,
                    const void *data)
{
    for (int i = 0; i < info->field_count; i++)
        if (info->fields[i].storage != TN_DERIVED)
            tn_save_value(out, world, &info->fields[i],
                          (const char *)data + info->fields[i].offset);
}

// Reads objects, types and components, in the short form and the long.
#include "scene/model.h"

#include "scene/wiring.h"

#include <string.h>

enum { MOST_THIN_PARTS = 16 };

// An object or a component while it is read. Its settings are on a stack of the scene's, because
// their number is not known until its end.
typedef struct draft {
    tn_scene *scene;
    const tn_source *source;
    const tn_xml_element *element;
    struct draft *object;     // Itself, for an object.
    const tn_type_info *info; // NULL for an object.
    tn_tag tag;
    tn_settings *settings;
    uint32_t first_setting, part_count;
    const char *name;
    tn_origin extends;
    tn_part_decl *parts;
    tn_wire *wires;
    bool remove, thick, lost_part;
} draft;

static const char *owner_of(const draft *d)
{
    return d->info ? d->info->type->name : tn_vocabulary[d->tag].name;
}

static tn_named find_whole_member(tn_tag tag, const tn_type_info *info, const char *name)
{
    tn_named found = {tn_find_attribute(tag, name), NULL, TN_WHOLE};
    if (info && (!found.field || found.field == TN_PART_ATTRIBUTE(TN_PART_CLASS)))
        found.field = tn_type_field(info, name);
    const tn_need *need = info && !found.field ? tn_type_need(info, name) : NULL;
    if (need && !need->several && (need->kind == TN_NEED_SIBLING || need->kind == TN_NEED_ANCESTOR))
        found.need = need;
    return found;
}

tn_named tn_find_member(tn_tag tag, const tn_type_info *info, const char *name)
{
    tn_named found = find_whole_member(tag, info, name);
    const char *dot = found.field ? NULL : strchr(name, '.');
    char stem[128];
    if (!dot || (size_t)(dot - name) >= sizeof stem)
        return found;
    memcpy(stem, name, (size_t)(dot - name));
    stem[dot - name] = '\0';
    found = find_whole_member(tag, info, stem);
    found.axis = found.field ? tn_kind_axis(found.field->kind, dot + 1) : TN_WHOLE;
    return found.axis == TN_WHOLE ? (tn_named){0} : found;
}

static void refuse_field(const draft *d, const char *name, tn_location at)
{
    tn_suggestion suggestion = {.wrong = name};
    tn_suggest_field(d->info, &suggestion);
    tn_suggest(&suggestion, "name");
    tn_suggest(&suggestion, "remove");
    for (int i = 0; i < d->info->need_count; i++)
        if (find_whole_member(d->tag, d->info, d->info->needs[i].name).need)
            tn_suggest(&suggestion, d->info->needs[i].name);
    tn_text fields = {.allocator = d->scene->allocator};
    for (int i = 0; !*suggestion.text && i < d->info->field_count; i++)
        if (d->info->fields[i].storage == TN_SAVED)
            tn_text_printf(&fields, "%s%s", fields.length ? ", " : "; it has ",
                           d->info->fields[i].name);
    tn_error(d->scene->diagnostics, at, "unknown-field", "%s has no field '%s'%s%s", owner_of(d),
             name, suggestion.text, tn_text_get(&fields));
    tn_text_free(&fields);
}

// An axis wins over the whole value wherever it stands, so the whole goes first.
static void keep_setting(draft *d, const tn_setting *setting, const char *name, bool may_repeat)
{
    tn_scene *scene = d->scene;
    uint32_t place = d->settings->count;
    for (uint32_t i = d->settings->count; i-- > d->first_setting;) {
        tn_setting *earlier = &d->settings->items[i];
        if (earlier->field != setting->field)
            continue;
        if (setting->axis == TN_WHOLE)
            place = i;
        if (earlier->axis != setting->axis)
            continue;
        tn_location at = tn_origin_at(tn_setting_origin(d->source, setting));
        if (!may_repeat)
            tn_error(scene->diagnostics, at, "duplicate-field", "%s.%s is written twice",
                     owner_of(d), name);
        else if (memcmp(earlier->bytes, setting->bytes, sizeof setting->bytes) != 0)
            tn_warning(scene->diagnostics, at, "duplicate-field",
                       "this replaces the object's position from line %u", earlier->element->line);
        *earlier = *setting;
        return;
    }
    if (place == d->settings->count)
        (void)tn_scene_push(scene, d->settings, *setting);
    else if (!tn_array_insert(scene->allocator, d->settings, place, *setting))
        tn_scene_out_of_memory(scene);
    d->object->thick |= setting->role != TN_ROLE_VALUE || tn_holds_addresses(setting->field);
}

static void read_name(draft *d, tn_origin origin)
{
    const char *name = tn_origin_text(origin);
    if (d->name)
        tn_error(d->scene->diagnostics, tn_origin_at(origin), "duplicate-field",
                 "%s.name is written twice", owner_of(d));
    else if (d->tag == TN_TAG_OBJECT && strpbrk(name, "./:"))
        tn_error(d->scene->diagnostics, tn_origin_at(origin), "bad-name",
                 "the object name '%s' must have no '.', '/' or ':'", name);
    else if (d->info && strchr(name, '.'))
        tn_warning(d->scene->diagnostics, tn_origin_at(origin), "bad-name",
                   "no address can name the component '%s', because of its '.'", name);
    d->name = *name ? name : NULL;
}

static void read_member(draft *d, tn_named m, tn_origin origin)
{
    tn_setting setting;
    const tn_field *field = m.field;
    if (!field) {
        int16_t attribute =
            (int16_t)(origin.attribute ? origin.attribute - origin.element->attributes : -1);
        setting =
            (tn_setting){.need = m.need, origin.element, attribute, TN_WHOLE, .role = TN_ROLE_PICK};
        keep_setting(d, &setting, m.need->name, false);
    } else if (field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_NAME) ||
               field == TN_PART_ATTRIBUTE(TN_PART_NAME)) {
        read_name(d, origin);
    } else if (field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_EXTENDS)) {
        if (d->extends.element)
            tn_error(d->scene->diagnostics, tn_origin_at(origin), "duplicate-field",
                     "%s.extends is written twice", owner_of(d));
        d->extends = origin;
    } else if (field->storage != TN_SAVED) {
        tn_error(d->scene->diagnostics,
                 tn_xml_name_at(d->source->xml, origin.element, origin.attribute), "not-saved",
                 "%s.%s is worked out while the game runs, and cannot be written in a file",
                 owner_of(d), field->name);
    } else if (!tn_read_setting(d->scene, origin, owner_of(d), field, m.axis, &setting)) {
        return;
    } else if (field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_REMOVE) ||
               field == TN_PART_ATTRIBUTE(TN_PART_REMOVE)) {
        d->remove = setting.bytes[0];
    } else if (field->places_object) {
        setting.field = TN_OBJECT_ATTRIBUTE(TN_OBJECT_POSITION);
        keep_setting(d->object, &setting, field->name, true);
    } else {
        if (field == TN_PART_ATTRIBUTE(TN_PART_ENABLED))
            setting.role = TN_ROLE_ENABLED;
        keep_setting(d, &setting, field->name, false);
    }
}

static void read_attributes(draft *d, const tn_xml_attribute *class_attribute)
{
    for (uint32_t i = 0; i < d->element->attribute_count; i++) {
        tn_origin origin = {d->source, d->element, &d->element->attributes[i], NULL};
        if (origin.attribute == class_attribute)
            continue;
        tn_named m = tn_find_member(d->tag, d->info, origin.attribute->name);
        if (m.field || m.need)
            read_member(d, m, origin);
        else if (d->info)
            refuse_field(d, origin.attribute->name,
                         tn_xml_name_at(d->source->xml, d->element, origin.attribute));
        else
            tn_refuse_attribute(d->scene, origin, d->tag);
    }
    if (d->element->text)
        tn_refuse_text(d->scene, d->source, d->element);
}

// <scale value="2"/>, <scale x="1" z="3"/> or <scale>2</scale>.
static void read_long_field(draft *d, tn_named m, const tn_xml_element *element)
{
    tn_diagnostics *diagnostics = d->scene->diagnostics;
    if (element->first_child)
        tn_error(diagnostics, tn_xml_at(d->source->xml, element->first_child), "misplaced-element",
                 "<%s> is a field of %s, and holds no elements", element->name, owner_of(d));
    else if (element->text || !element->attribute_count)
        read_member(d, m, (tn_origin){d->source, element, NULL, NULL});
    bool has_axes = m.field && m.axis == TN_WHOLE && tn_kind_axes(m.field->kind);
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        tn_origin origin = {d->source, element, &element->attributes[i], NULL};
        int axis = has_axes ? tn_kind_axis(m.field->kind, origin.attribute->name) : TN_WHOLE;
        if (axis != TN_WHOLE)
            read_member(d, (tn_named){m.field, NULL, axis}, origin);
        else if (tn_name_equal(origin.attribute->name, "value"))
            read_member(d, m, origin);
        else
            tn_error(diagnostics, tn_xml_name_at(d->source->xml, element, origin.attribute),
                     "unknown-attribute",
                     "the field <%s> has no attribute '%s'; it takes 'value'%s", element->name,
                     origin.attribute->name, has_axes ? ", or one for each axis" : "");
    }
}

static bool looks_like_field(const tn_xml_element *element)
{
    return element->text || tn_xml_find(element, "value") || tn_xml_find(element, "x") ||
           tn_xml_find(element, "y") || tn_xml_find(element, "z");
}

// Returns the class that was probably meant, so that those who need it report nothing more.
static const tn_type_info *refuse_class(const draft *d, const tn_xml_element *element,
                                        const tn_xml_attribute *attribute)
{
    tn_location at = tn_xml_value_at(d->source->xml, element, attribute);
    const char *written = attribute ? attribute->value : element->name,
               *dot = strrchr(written, '.');
    if (!attribute && d->info && looks_like_field(element)) {
        refuse_field(d, written, at);
        return NULL;
    }
    char stem[128];
    int length = snprintf(stem, sizeof stem, "%s", dot ? dot + 1 : written);
    if (length > 9 && (size_t)length < sizeof stem && tn_name_equal(stem + length - 9, "component"))
        stem[length - 9] = '\0';
    tn_suggestion suggestion = {.wrong = stem};
    if (!attribute) {
        tn_suggest(&suggestion, "component");
        tn_suggest(&suggestion, "object");
        for (int i = TN_OBJECT_POSITION; !d->info && i < TN_OBJECT_REMOVE; i++)
            tn_suggest(&suggestion, TN_OBJECT_ATTRIBUTE(i)->name);
    }
    const tn_type_info *meant = tn_suggest_class(d->scene->registry, &suggestion);
    tn_suggest_extending(d->scene, &suggestion);
    tn_error(d->scene->diagnostics, at, "unknown-class", "unknown component class '%s'%s", written,
             *suggestion.text ? suggestion.text : "; 'tenon components' lists them");
    return meant;
}

static void warn_if_more_is_said(const draft *d, bool says_more)
{
    if (d->remove && (says_more || d->parts || d->wires || d->settings->count > d->first_setting))
        tn_warning(d->scene->diagnostics, tn_xml_at(d->source->xml, d->element), "removed",
                   "this is removed, so the rest of what it says has no effect");
}

static void *finish(draft *d, size_t header_size, uint16_t *setting_count)
{
    *setting_count = (uint16_t)(d->settings->count - d->first_setting);
    size_t size = *setting_count * sizeof(tn_setting);
    char *decl = tn_scene_alloc(d->scene, header_size + size);
    if (decl && size)
        memcpy(decl + header_size, d->settings->items + d->first_setting, size);
    d->settings->count = d->first_setting;
    return decl;
}

static void add_part(draft *parent, tn_part_decl *part)
{
    tn_part_decl **link = &parent->parts;
    for (; *link; link = &(*link)->next) {
        const tn_part_decl *earlier = *link;
        if (earlier->info != part->info)
            continue;
        if (!earlier->name)
            part->ordinal++;
        if (part->name && earlier->name && !earlier->remove &&
            strcmp(part->name, earlier->name) == 0) {
            tn_error(parent->scene->diagnostics, tn_xml_at(part->source->xml, part->element),
                     "duplicate-name", "there is already a %s named '%s' here",
                     part->info->type->name, part->name);
            tn_note(parent->scene->diagnostics, tn_xml_at(part->source->xml, earlier->element),
                    "'%s' was first declared here", part->name);
            return;
        }
    }
    *link = part;
}

static void read_inner(draft *d, const tn_xml_element *element, int depth);

static void read_part(draft *parent, const tn_xml_element *element, const tn_type_info *info,
                      const tn_xml_attribute *class_attribute, int depth)
{
    tn_scene *scene = parent->scene;
    bool guessed = !info;
    if (guessed && scene->lost_class) {
        parent->object->lost_part = true;
        return;
    }
    if (guessed && !(info = refuse_class(parent, element, class_attribute)))
        return;
    if (info->type->is_interface) {
        tn_error(scene->diagnostics, tn_xml_at(parent->source->xml, element), "unknown-class",
                 "%s is an interface; write a class that provides it", info->type->name);
        return;
    }
    if (!tn_check_depth(scene, depth, parent->source, element) ||
        !tn_check_part_count(scene, ++parent->object->part_count, parent->source, element))
        return;
    draft d = {scene, parent->source,   element,         parent->object,
               info,  TN_TAG_COMPONENT, &scene->pending, .first_setting = scene->pending.count};
    uint64_t errors = tn_diagnostics_errors(scene->diagnostics);
    if (!guessed) {
        read_attributes(&d, class_attribute);
        for (const tn_xml_element *child = element->first_child; child && !scene->stopped;
             child = child->next)
            read_inner(&d, child, depth + 1);
        warn_if_more_is_said(&d, false);
    }
    uint16_t count;
    tn_part_decl *part = finish(&d, offsetof(tn_part_decl, settings), &count);
    if (!part)
        return;
    part->source = d.source;
    part->element = element;
    part->info = info;
    part->name = d.name;
    part->first_child = d.parts;
    part->wires = d.wires;
    part->reported_needs = guessed ? UINT64_MAX : 0;
    part->faulty = guessed || tn_diagnostics_errors(scene->diagnostics) != errors;
    part->setting_count = count;
    part->remove = d.remove;
    d.object->thick |= d.remove || d.parts || d.wires;
    add_part(parent, part);
}

// Names match loosely, so <sound> could be a field or a component. It is a component only when it
// is spelt as the class is. Likewise <on> can be a field.
static void read_inner(draft *d, const tn_xml_element *element, int depth)
{
    const tn_registry *registry = d->scene->registry;
    if (tn_same_name(element->name, "component")) {
        const tn_xml_attribute *class_attribute = tn_xml_find(element, "class");
        if (class_attribute)
            read_part(d, element, tn_find_class(registry, class_attribute->value), class_attribute,
                      depth);
        else
            tn_error(d->scene->diagnostics, tn_xml_at(d->source->xml, element), "missing-attribute",
                     "<component> needs the attribute 'class'");
        return;
    }
    const tn_type_info *info = tn_find_class(registry, element->name);
    bool exact = info && strcmp(info->type->name, element->name) == 0;
    tn_named m = exact && !(d->info && tn_xml_find(element, "value"))
                     ? (tn_named){0}
                     : tn_find_member(d->tag, d->info, element->name);
    bool is_on = !exact && tn_same_name(element->name, "on");
    if ((m.field || m.need) && (!is_on || looks_like_field(element)))
        read_long_field(d, m, element);
    else if (is_on)
        tn_read_wire(d->scene, d->source, element, d->tag, d->info, &d->wires);
    else if (info || tn_tag_of(element->name) == TN_TAG_COUNT)
        read_part(d, element, info, NULL, depth);
    else
        tn_refuse_element(d->scene, d->source, element, d->tag);
}

static void read_bases(const draft *d, tn_decl *decl)
{
    static tn_unit *const none[] = {NULL};
    tn_scene *scene = d->scene;
    const char *text = d->extends.element ? tn_origin_text(d->extends) : "", *at = text;
    size_t length, count = 0;
    while (tn_next_listed(&at, &length))
        count++;
    tn_unit **bases = count > 1 ? tn_scene_alloc(scene, (count + 1) * sizeof *bases) : NULL;
    decl->bases = bases ? bases : none;
    at = text;
    for (const char *word; !scene->stopped && (word = tn_next_listed(&at, &length));) {
        tn_unit *base = tn_require_unit(scene, &scene->types, word, length, d->extends);
        decl->incomplete |= !base;
        if (!base)
            continue;
        tn_use_type(scene, (tn_type_use){base, d->tag == TN_TAG_TYPE ? TN_USE_BASE : TN_USE_PART,
                                         d->source, d->element});
        if (bases)
            *bases++ = base;
        else
            decl->bases = base->as_bases;
    }
}

tn_decl *tn_read_decl(tn_scene *scene, const tn_source *source, const tn_xml_element *element,
                      tn_tag tag, int depth)
{
    if (!tn_check_depth(scene, depth, source, element))
        return NULL;
    draft d = {scene, source, element,         &d,
               NULL,  tag,    &scene->placing, .first_setting = scene->placing.count};
    read_attributes(&d, NULL);
    tn_decl *first_child = NULL, **link = &first_child;
    for (const tn_xml_element *child = element->first_child; child && !scene->stopped;
         child = child->next) {
        if (!tn_same_name(child->name, "object"))
            read_inner(&d, child, 1);
        else if ((*link = tn_read_decl(scene, source, child, TN_TAG_OBJECT, depth + 1)))
            link = &(*link)->next;
    }
    warn_if_more_is_said(&d, first_child || d.extends.element);
    uint16_t count;
    tn_decl *decl = finish(&d, offsetof(tn_decl, settings), &count);
    if (!decl)
        return NULL;

    decl->element = element;
    uint32_t hash = d.name ? tn_hash_bytes(d.name, strlen(d.name)) : 0;
    bool in_type = scene->unit && !scene->unit->is_screen;
    decl->head =
        (tn_head){d.name, source, element->line, element->column, hash, .in_type = in_type};
    decl->parts = d.parts;
    decl->first_child = first_child;
    decl->wires = d.wires;
    decl->setting_count = count;
    decl->remove = d.remove;

    decl->incomplete = d.lost_part;
    read_bases(&d, decl);
    decl->thin = !d.thick && !first_child && !d.wires && !decl->incomplete &&
                 d.part_count <= MOST_THIN_PARTS;
    return scene->stopped ? NULL : decl;
}

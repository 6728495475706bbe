// A world holds its wires as text, so that they outlast the scene: through a reload, or in a save.
// The text has five lines: the folder that its assets start from, the holder's class, ordinal and
// name, and the element.
#include "scene/wiring.h"

#include <stdlib.h>

enum { FOLDER_LINE, CLASS_LINE, ORDINAL_LINE, NAME_LINE, ELEMENT_LINE, LINES };

static const tn_known_wire *look_up(const tn_scene *scene, const char *text)
{
    uint32_t hash = tn_hash_text(text);
    tn_each_candidate (i, &scene->wire_texts, hash)
        if (strcmp(tn_constant_text(scene->registry, scene->wires.items[i].text), text) == 0)
            return &scene->wires.items[i];
    return NULL;
}

// Gives the text as a constant, or null when out of memory.
static tn_string learn(tn_scene *scene, tn_known_wire known, const char *text)
{
    known.text = tn_constant_string(scene->registry, text);
    bool whole =
        !TN_IS_NULL(known.text) &&
        tn_array_reserve(scene->allocator, &scene->wires, scene->wires.count + 1) &&
        tn_index_add(scene->allocator, &scene->wire_texts, tn_hash_text(text), scene->wires.count);
    if (!whole) {
        tn_xml_destroy(known.xml);
        return (tn_string){0, 0};
    }
    scene->wires.items[scene->wires.count++] = known;
    return known.text;
}

static tn_known_wire describe(const tn_form_wire *placed, tn_text *text)
{
    tn_known_wire known = {.wire = placed->wire, .name = ""};
    if (placed->part >= 0) {
        const tn_form_part *parts = placed->form->parts, *part = &parts[placed->part];
        known.info = part->info;
        known.name = part->name ? part->name : "";
        for (const tn_form_part *other = parts; other < part; other++)
            known.ordinal += other->info == part->info &&
                             strcmp(other->name ? other->name : "", known.name) == 0;
    }
    const char *path = placed->wire->source->path, *slash = strrchr(path, '/');
    tn_text_printf(text, "%.*s\n%s\n%d\n%s\n<on", slash ? (int)(slash + 1 - path) : 0, path,
                   known.info ? known.info->type->name : "", known.ordinal, known.name);
    const tn_xml_element *element = placed->wire->element;
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        tn_text_printf(text, " %s=\"", element->attributes[i].name);
        tn_text_add_xml(text, element->attributes[i].value);
        tn_text_add_char(text, '"');
    }
    tn_text_add(text, "/>");
    return known;
}

tn_list tn_wire_texts(tn_scene *scene, const tn_form *form)
{
    if (!form || !form->wire_count)
        return (tn_list){0, 0};
    if (!TN_IS_NULL(form->wires->texts))
        return form->wires->texts;
    tn_array(tn_string) texts = {0};
    tn_text text = {.allocator = scene->allocator};
    bool whole = true;
    for (uint32_t i = 0; whole && i < form->wire_count; i++) {
        tn_text_clear(&text);
        tn_known_wire known = describe(&form->wires[i], &text);
        const tn_known_wire *same = look_up(scene, tn_text_get(&text));
        tn_string constant = same ? same->text : learn(scene, known, tn_text_get(&text));
        whole = !text.failed && !TN_IS_NULL(constant) &&
                tn_array_push(scene->allocator, &texts, constant);
    }
    if (whole)
        form->wires->texts =
            tn_constant_list(scene->registry, TN_KIND_STRING, texts.items, (int)texts.count);
    tn_array_free(scene->allocator, &texts);
    tn_text_free(&text);
    return form->wires->texts;
}

static tn_known_wire read_text(tn_scene *scene, const char *text)
{
    tn_known_wire known = {0};
    tn_source *source = tn_scene_alloc(scene, sizeof *source);
    char *lines[LINES], *rest = tn_arena_text(&scene->arena, text);
    for (int i = 0; i < LINES; i++)
        lines[i] = i < ELEMENT_LINE ? strsep(&rest, "\n") : rest;
    if (!source || !rest ||
        (*lines[CLASS_LINE] &&
         !(known.info = tn_registry_find(scene->registry, lines[CLASS_LINE])))) {
        tn_error(scene->diagnostics, TN_NOWHERE, "bad-wiring",
                 "an object has a wire that this game cannot read: %.200s", rest ? rest : text);
        return known;
    }
    known.ordinal = (int)strtol(lines[ORDINAL_LINE], NULL, 10);
    known.name = lines[NAME_LINE];
    known.xml = tn_xml_read(&(tn_xml_def){.name = "a wire from earlier files",
                                          .bytes = rest,
                                          .size = strlen(rest),
                                          .diagnostics = scene->diagnostics,
                                          .allocator = scene->allocator});
    *source = (tn_source){.xml = known.xml, .path = lines[FOLDER_LINE]};
    tn_wire *wire = NULL;
    if (known.xml)
        tn_read_wire(scene, source, tn_xml_root(known.xml), TN_TAG_OBJECT, known.info, &wire);
    known.wire = wire;
    return known;
}

tn_known_wire tn_find_wire(tn_scene *scene, const char *text)
{
    if (!look_up(scene, text)) {
        // A save may hold an object of a kind that this run has not made yet.
        tn_each (form, &scene->forms)
            tn_wire_texts(scene, *form);
        tn_each (screen, &scene->screens.list)
            tn_wire_texts(scene, (*screen)->form);
        if (!look_up(scene, text))
            learn(scene, read_text(scene, text), text);
    }
    const tn_known_wire *known = look_up(scene, text);
    return known ? *known : (tn_known_wire){0};
}

void tn_free_known_wires(tn_scene *scene)
{
    tn_each (known, &scene->wires)
        tn_xml_destroy(known->xml);
    tn_array_free(scene->allocator, &scene->wires);
    tn_index_free(scene->allocator, &scene->wire_texts);
}

// What the pickers offer, from reflection, the document and the game's folder.
#include "editor/panels.h"

#include "base/walk.h"
#include "content/loaders.h"
#include "reflect/values.h"
#include "scene/model.h"
#include "scene/wiring.h"

#include <tenon/animation.h>

#include <stdlib.h>
#include <string.h>

// A list is no way to find one thing among more than this. The rest can still be typed.
enum { MOST_FILES = 20000, MOST_OPTIONS = 50000, MOST_OBJECTS = 20000 };

TN_DECLARE(Wiring);

static bool note_file(tn_walk *walk, const char *path, const char *name, mode_t mode)
{
    tn_panels *panels = walk->context;
    walk->prune = *tn_path_leaf(path) == '.';
    const char *kept =
        S_ISREG(mode) && !walk->prune ? tn_arena_text(&panels->file_names, name) : NULL;
    return !kept || (tn_array_push(NULL, &panels->files, kept) && panels->files.count < MOST_FILES);
}

void tn_look_at_files(tn_panels *panels)
{
    panels->files.count = 0;
    tn_arena_clear(&panels->file_names);
    tn_walk_folder(&(tn_walk){.visit = note_file, .context = panels},
                   tn_content_folder(tn_engine_service(panels->editor->engine, tn_content)));
}

bool tn_is_file_of_kind(const char *path, const char *kind)
{
    static const char *const extensions[][2] = {{"model", TN_MODEL_EXTENSIONS},
                                                {"texture", "png jpg jpeg"},
                                                {"audio", "wav ogg flac mp3 opus"},
                                                {"music", "wav ogg flac mp3 opus"},
                                                {"font", "ttf otf ttc"},
                                                {"tilemap", "tmx"}};
    for (size_t i = 0; i < TN_COUNT_OF(extensions); i++)
        if (strcmp(kind, extensions[i][0]) == 0)
            return tn_path_has_extension(path, extensions[i][1]);
    return true;
}

typedef struct listing {
    const tn_sheet *sheet;
    tn_panels *panels;
    const tn_question *question;
    const tn_registry *registry;
    const tn_resolved *view; // NULL for a screen.
    int objects_seen;
} listing;

static bool asks(const listing *list, const char *kind)
{
    return strcmp(list->question->kind, kind) == 0;
}

static void offer(const listing *list, const char *text, const char *note)
{
    tn_picker *picker = &list->panels->picker;
    if (picker->options.count == MOST_OPTIONS)
        return;
    tn_option option = {tn_arena_text(&picker->texts, text),
                        tn_arena_text(&picker->texts, note ? note : "")};
    if (option.text && option.note)
        (void)tn_array_push(NULL, &picker->options, option);
}

static bool is_for_designers(const tn_type *type)
{
    return !type->is_interface && type != TN_TYPE(Wiring) && type != TN_TYPE(WireDelay) &&
           type != TN_TYPE(WireEase);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(((const tn_option *)a)->text, ((const tn_option *)b)->text);
}

static void list_classes(const listing *list)
{
    const tn_type_info *wanted =
        asks(list, "provider") ? tn_registry_find(list->registry, list->question->detail) : NULL;
    for (int i = 0; i < tn_registry_count(list->registry); i++) {
        const tn_type_info *info = tn_registry_at(list->registry, i);
        // A script that was reloaded leaves its former classes behind.
        if (is_for_designers(info->type) &&
            tn_registry_find(list->registry, info->type->name) == info &&
            (!wanted || tn_type_is(info, wanted->type)))
            offer(list, info->type->name, info->type->help);
    }
    tn_picker *picker = &list->panels->picker;
    if (picker->options.count)
        qsort(picker->options.items, picker->options.count, sizeof(tn_option), by_text);
}

static void offer_field(const listing *list, const char *owner, const tn_field *field)
{
    tn_kind kind = field->kind;
    bool is_number = kind == TN_KIND_FLOAT || kind == TN_KIND_INT,
         has_axes = tn_kind_axes(kind) > 0;
    if (field->storage == TN_DERIVED || field->places_object)
        return;
    const char *address = tn_say(list->panels, "%s.%s", owner, field->name);
    if (asks(list, "condition")) {
        bool is_many = kind == TN_KIND_LIST || strcmp(field->name, "tags") == 0;
        if (is_number || is_many || kind == TN_KIND_BOOL)
            offer(list,
                  tn_say(list->panels, "%s%s", address,
                         is_number ? " > 0"
                         : is_many ? " has something"
                                   : ""),
                  field->help);
        return;
    }
    if (asks(list, "boolean address")    ? kind == TN_KIND_BOOL
        : asks(list, "number address")   ? is_number
        : asks(list, "writable address") ? is_number || has_axes
                                         : true)
        offer(list, address, field->help);
    for (int i = 0; kind != TN_KIND_COLOR && i < tn_kind_axes(kind); i++)
        if (!asks(list, "boolean address"))
            offer(list, tn_say(list->panels, "%s.%c", address, "xyz"[i]), NULL);
}

static void offer_members(const listing *list, const char *object, const tn_type_info *info,
                          const char *name)
{
    const char *owner = tn_say(list->panels, "%s.%s%s%s", object, info->type->name, name ? ":" : "",
                               name ? name : "");
    for (int i = 0; asks(list, "method") && i < info->method_count; i++)
        offer(list, tn_say(list->panels, "%s.%s", owner, info->methods[i].name),
              info->methods[i].help);
    for (int i = 0; !asks(list, "method") && i < info->field_count; i++)
        offer_field(list, owner, &info->fields[i]);
    if (!asks(list, "method"))
        offer_field(list, owner, TN_PART_ATTRIBUTE(TN_PART_ENABLED));
}

// With no view, it may be any object.
static void offer_object(const listing *list, const char *path, const tn_resolved *view)
{
    if (asks(list, "object")) {
        offer(list, path, NULL);
        return;
    }
    for (int i = TN_OBJECT_POSITION; !asks(list, "method") && i <= TN_OBJECT_ENABLED; i++)
        offer_field(list, path, TN_OBJECT_ATTRIBUTE(i));
    for (int i = 0; view && i < view->part_count; i++)
        if (view->parts[i].info)
            offer_members(list, path, view->parts[i].info, view->parts[i].name);
    for (int i = 0; !view && i < tn_registry_count(list->registry); i++)
        if (is_for_designers(tn_registry_at(list->registry, i)->type))
            offer_members(list, path, tn_registry_at(list->registry, i), NULL);
}

static void offer_family(listing *list, const char *above, const tn_resolved *view)
{
    if (!view || !view->name || list->panels->picker.options.count == MOST_OPTIONS ||
        list->objects_seen++ >= MOST_OBJECTS)
        return;
    const char *path = tn_say(list->panels, "%s%s%s", above, *above ? "/" : "", view->name);
    offer_object(list, path, view);
    for (int i = 0; i < view->child_count; i++)
        offer_family(list, path, tn_view_child(list->panels->document, view, i));
}

// What an object can name: its children, those of the objects above it, and those of the screen.
static void list_reachable(listing *list)
{
    tn_document *document = list->panels->document;
    if (list->view && (list->question->is_wire || !asks(list, "object")))
        offer_object(list, "self", list->view);
    else if (!list->question->is_wire)
        offer(list, "", NULL);
    if (list->view && list->question->is_wire)
        offer_object(list, "other", NULL);
    for (const tn_resolved *outer = list->view; outer; outer = outer->parent)
        for (int i = 0; i < outer->child_count; i++)
            offer_family(list, "", tn_view_child(document, outer, i));
    const tn_element *screen = list->panels->editor->screen;
    int count = 0;
    tn_element *const *objects = screen ? tn_document_objects(document, screen, &count) : NULL;
    for (int i = 0; i < count && list->objects_seen < MOST_OBJECTS; i++)
        if (tn_element_value(objects[i], "name"))
            offer_family(list, "", tn_document_view(document, &(tn_subject){.root = objects[i]}));
}

static void list_events(const listing *list)
{
    int part = list->sheet->part;
    for (int i = 0; list->view && i < list->view->part_count; i++) {
        const tn_type_info *info = list->view->parts[i].info;
        for (int j = 0; info && (part < 0 || part == i) && j < info->event_count; j++)
            offer(list, info->events[j].name,
                  tn_say(list->panels, "%s: %s", info->type->name, info->events[j].help));
    }
    if (list->view && part < 0)
        offer(list, "moved", "The object moved.");
    if (part < 0)
        offer(list, "start", "The first tick of the object or the screen.");
}

static void list_actions(const listing *list, const char *prefix)
{
    const tn_actions *actions = tn_game_actions(tn_engine_game(list->panels->editor->engine));
    for (int i = 0; i < tn_actions_count(actions); i++)
        offer(list, tn_say(list->panels, "%s%s", prefix, tn_actions_name(actions, i)),
              *prefix ? "A player presses it." : NULL);
}

static void list_clips(const listing *list)
{
    tn_content *content = tn_engine_service(list->panels->editor->engine, tn_content);
    for (tn_sheet sheet = {list->panels, list->sheet->subject, 0};
         list->view && sheet.part < list->view->part_count; sheet.part++) {
        const tn_type_info *info = list->view->parts[sheet.part].info;
        for (int i = 0; info && i < info->field_count; i++) {
            if (!info->fields[i].asset || strcmp(info->fields[i].asset, "model") != 0)
                continue;
            tn_written written;
            tn_request request = {"model", tn_sheet_value(&sheet, info->fields[i].name, &written),
                                  .diagnostics = list->panels->editor->diagnostics};
            if (!written.by || !*request.name)
                continue;
            request.from = tn_element_file(written.by);
            const tn_model *model = tn_content_model(content, tn_content_share(content, &request));
            for (int clip = 0; model && clip < tn_clip_count(model); clip++)
                offer(list, tn_clip_name(model, clip), NULL);
        }
    }
}

static void list_steps(const listing *list)
{
    const tn_element_def *on = &tn_vocabulary[TN_TAG_ON];
    for (const tn_field *step = on->attributes; step < on->attributes + on->attribute_count; step++)
        if (!tn_element_value(list->question->wire, step->name) &&
            tn_word_place(list->question->detail, step->name, strlen(step->name)) < 0)
            offer(list, step->name, step->help);
}

static void list_units(const listing *list)
{
    int count;
    tn_element *const *units = (asks(list, "type") ? tn_document_types : tn_document_screens)(
        list->panels->document, &count);
    if (list->question->detail)
        offer(list, list->question->detail, "This screen.");
    for (int i = 0; i < count; i++)
        if (units[i] != list->sheet->subject.root)
            offer(list, tn_value_or(units[i], "name", ""), NULL);
}

static void list_words(const listing *list)
{
    size_t length;
    for (const char *at = list->question->detail, *word; (word = tn_next_word(&at, &length));)
        offer(list, tn_say(list->panels, "%.*s", (int)length, word), NULL);
}

static void list_files(const listing *list)
{
    tn_look_at_files(list->panels);
    tn_each (path, &list->panels->files)
        if (tn_is_file_of_kind(*path, list->question->kind))
            offer(list, *path, NULL);
}

// A field may name nothing, but a wire may not.
static void list_names(const listing *list)
{
    if (!list->question->is_wire)
        offer(list, "", NULL);
    if (asks(list, "type") || asks(list, "screen"))
        list_units(list);
    else if (asks(list, "action"))
        list_actions(list, "");
    else if (asks(list, "clip"))
        list_clips(list);
    else
        list_files(list);
}

void tn_list_options(const tn_sheet *sheet, const tn_question *question)
{
    listing list = {sheet,
                    sheet->panels,
                    question,
                    tn_engine_registry(sheet->panels->editor->engine),
                    tn_sheet_view(sheet),
                    0};
    if (asks(&list, "word"))
        list_words(&list);
    else if (asks(&list, "class") || asks(&list, "provider"))
        list_classes(&list);
    else if (asks(&list, "object") || asks(&list, "method") || asks(&list, "condition") ||
             strstr(question->kind, "address"))
        list_reachable(&list);
    else if (asks(&list, "event") || asks(&list, "trigger"))
        list_events(&list);
    else if (asks(&list, "step"))
        list_steps(&list);
    else
        list_names(&list);
    if (asks(&list, "trigger"))
        list_actions(&list, "action ");
}

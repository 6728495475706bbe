// What the inspector shows of a component in the running game: its state, and its methods.
#include "editor/panels.h"

#include "reflect/values.h"

#include <tenon/component.h>
#include <tenon/object.h>
#include <tenon/strings.h>

#include <string.h>

enum { MOST_ALIKE = 64 };

// Components of a class are in the same order in a view and in the world.
static tn_ref find_live(const tn_sheet *sheet, const tn_resolved *view, const tn_world *world)
{
    const tn_type_info *info = view->parts[sheet->part].info;
    int before = 0;
    for (int i = 0; i < sheet->part; i++)
        before += view->parts[i].info == info;
    tn_object object = tn_document_live(sheet->panels->document, world, &sheet->subject);
    tn_ref refs[MOST_ALIKE];
    int count = tn_exists(world, object)
                    ? tn_list_components(world, object, info->type, refs, MOST_ALIKE)
                    : 0;
    for (int i = 0; i < TN_MIN(count, MOST_ALIKE); i++)
        if (tn_component_type(world, refs[i]) == info && before-- == 0)
            return refs[i];
    return TN_NO_REF;
}

static void add_value(const tn_world *world, const tn_field *field, tn_kind kind, const void *bytes,
                      tn_text *text)
{
    tn_value value = {.kind = kind};
    memcpy(&value.as, bytes, tn_kind_size(kind));
    if (kind == TN_KIND_LIST) {
        int count;
        const char *items = tn_list_items(world, value.as.list, &count);
        for (int i = 0; i < TN_MIN(count, MOST_ALIKE); i++) {
            tn_text_add(text, i ? "; " : "");
            add_value(world, field, field->item, items + (size_t)i * tn_kind_size(field->item),
                      text);
        }
    } else if (kind == TN_KIND_OBJECT) {
        tn_text_add(text, tn_name(world, value.as.object));
    } else if (kind == TN_KIND_STRING || kind == TN_KIND_ASSET || kind == TN_KIND_TYPE_NAME) {
        tn_text_add(text, tn_string_text(world, value.as.string));
    } else {
        tn_value_format(&(tn_value_home){0}, &(tn_field){.kind = kind, .choices = field->choices},
                        TN_WHOLE, &value.as, text);
    }
}

// The fields that no file holds, and those that have left the value in the files.
static void show_state(const tn_sheet *sheet, const tn_world *world, tn_ref ref)
{
    tn_panels *panels = sheet->panels;
    const tn_type_info *info = tn_component_type(world, ref);
    for (const tn_field *field = info->fields; field < info->fields + info->field_count; field++) {
        if (field->storage == TN_DERIVED || field->places_object)
            continue;
        tn_value now = tn_get_field(world, ref, field->name), saved = {0};
        tn_text text = {0};
        add_value(world, field, field->kind, &now.as, &text);
        const char *shown = tn_keep_said(panels, &text);
        if (field->storage == TN_SAVED) {
            const char *written = tn_sheet_value(sheet, field->name, &(tn_written){0});
            bool is_plain = field->kind <= TN_KIND_COLOR || field->kind == TN_KIND_ENUM;
            if (is_plain && tn_value_parse(&(tn_value_home){0}, field, TN_WHOLE, written, &saved.as,
                                           NULL)
                    ? tn_value_equal(&(tn_value_home){0}, field, &saved.as, &now.as)
                    : field->kind == TN_KIND_OBJECT || strcmp(written, shown) == 0)
                continue;
        }
        tn_gui_push(tn_say(panels, "%s now", field->name));
        tn_field_label(panels, field, false, "This is its value in the running game.");
        tn_gui_text(TN_GUI_GOOD, shown);
        tn_gui_pop();
    }
}

static void call(tn_panels *panels, tn_world *world, tn_ref ref, const tn_method *method,
                 const char *texts)
{
    tn_value arguments[TN_MAX_ARGUMENTS] = {0};
    int count = 0;
    for (; count < TN_MAX_ARGUMENTS && method->parameters[count].name; count++) {
        const tn_parameter *parameter = &method->parameters[count];
        bool is_last = count + 1 == TN_MAX_ARGUMENTS || !parameter[1].name;
        texts += strspn(texts, " ");
        size_t length = strcspn(texts, is_last ? "" : ";");
        const char *text = tn_say(panels, "%.*s", (int)length, texts);
        texts += length + (texts[length] == ';');
        tn_value *value = &arguments[count];
        tn_problem problem;
        value->kind = parameter->kind;
        if (value->kind == TN_KIND_OBJECT) {
            value->as.object = tn_find(world, ref.object, text);
        } else if (!tn_value_parse(
                       &(tn_value_home){.registry = tn_engine_registry(panels->editor->engine)},
                       &(tn_field){.kind = value->kind, .choices = ""}, TN_WHOLE, text, &value->as,
                       &problem)) {
            tn_error(panels->editor->diagnostics, TN_NOWHERE, problem.code, "%s, %s: %s",
                     method->name, parameter->name, problem.text);
            return;
        }
    }
    tn_call_method(world, ref, method->name, arguments, count, NULL);
}

static void ask_for_arguments(tn_panels *panels, tn_world *world, tn_ref ref,
                              const tn_method *method)
{
    tn_text hint = {0};
    for (int i = 0; i < TN_MAX_ARGUMENTS && method->parameters[i].name; i++)
        tn_text_printf(&hint, "%s%s (%s)", i ? "; " : "", method->parameters[i].name,
                       tn_kind_name(method->parameters[i].kind));
    tn_gui_paragraph(TN_GUI_DIM, method->help ? method->help : "");
    if (tn_gui_is_appearing()) {
        *panels->arguments = 0;
        tn_gui_focus_next();
    }
    tn_gui_width(-62);
    bool is_entered = tn_gui_search("arguments", panels->arguments, sizeof panels->arguments,
                                    tn_keep_said(panels, &hint));
    tn_gui_same_line();
    if (tn_gui_main_button("Call") || is_entered) {
        call(panels, world, ref, method, panels->arguments);
        tn_gui_close_popup();
    }
}

void tn_show_live(const tn_sheet *sheet)
{
    tn_panels *panels = sheet->panels;
    const tn_resolved *view = tn_sheet_view(sheet);
    const tn_type_info *info = view ? view->parts[sheet->part].info : NULL;
    if (!info)
        return;
    // A call changes the world and not the files, so it is only for play, which Stop takes back.
    tn_world *world = panels->editor->mode != TN_EDITING ? tn_editor_world(panels->editor) : NULL;
    tn_ref ref = world ? find_live(sheet, view, world) : TN_NO_REF;
    bool is_live = !TN_IS_NULL(ref.object);
    if (is_live)
        show_state(sheet, world, ref);
    float room = 0;
    for (const tn_method *method = info->methods; method < info->methods + info->method_count;
         method++) {
        float width = tn_gui_text_size(method->name).x + 28;
        if (width <= room)
            tn_gui_same_line();
        room = tn_gui_room() - width;
        tn_gui_begin_disabled(!is_live);
        bool is_pressed = tn_gui_button(method->name);
        tn_gui_end_disabled();
        tn_gui_tip(tn_say(panels, "%s%s", method->help ? method->help : "",
                          is_live ? "" : "\nIt can be called during play."));
        if (is_pressed && method->parameters[0].name)
            tn_gui_open_popup(method->name);
        else if (is_pressed)
            call(panels, world, ref, method, "");
        if (is_live && tn_gui_begin_popup(method->name, 320)) {
            ask_for_arguments(panels, world, ref, method);
            tn_gui_end_popup();
        }
    }
}

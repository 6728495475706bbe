// Keeps what refers to an object or a type pointing at it, when that is renamed or moved.
#include "document/spelling.h"

#include "scene/target.h"
#include "scene/widgets.h"

#include <string.h>

enum { MOST_VIEWS = 1 << 21, LONGEST_PATH = 512 };

// How a text names objects.
typedef enum syntax { NO_OBJECTS, PATH, PATHS, ADDRESS, CONDITION, PATTERN, SCREENS } syntax;

typedef struct rewrite {
    tn_site site;
    const char *text;
    bool differs;
} rewrite;

typedef struct search {
    tn_document *document;
    const tn_resolved *subject;
    const tn_element *anchor;
    const char *name, *path;
    tn_elements *overrides;
    bool moves;
    const char *old_screen; // Unless NULL, it is this screen that gets the name.
    tn_array(rewrite) rewrites;
    tn_index sites;
    int views;

    const tn_element *screen; // NULL in a type.
    const tn_resolved *scope; // NULL for a screen's own wires.
    bool scope_moves;
    bool met;          // The text in hand names an object of the subject's name.
    bool is_in_a_path; // That name has been seen in one, wherever it leads.
} search;

static bool is_subject(const search *s, const tn_resolved *view)
{
    return view->name && strcmp(view->name, s->subject->name) == 0 &&
           tn_anchor_of(view) == s->anchor;
}

static bool has_segment(const char *path, const char *name)
{
    for (size_t length = strlen(name);; path++) {
        if (strncmp(path, name, length) == 0 && (!path[length] || path[length] == '/'))
            return true;
        if (!(path = strchr(path, '/')))
            return false;
    }
}

// As tn_find: among the children, then outward, then on the screen that the path starts with.
static const tn_resolved *look_up(const search *s, const char **path)
{
    const tn_resolved *found = NULL;
    for (const tn_resolved *scope = s->scope; scope && !found; scope = scope->parent)
        found = tn_view_step(s->document, scope, *path);
    if (found || (s->screen && (found = tn_view_on_screen(s->document, s->screen, *path))))
        return found;
    size_t length = strcspn(*path, "/");
    const tn_element *screen =
        (*path)[length] ? tn_find_screen_element(s->document, *path, length) : NULL;
    return screen ? tn_view_on_screen(s->document, screen, *path += length + 1) : NULL;
}

static bool lies_in_subject(const search *s, const tn_resolved *view)
{
    while (view && tn_anchor_of(view) != s->anchor)
        view = view->parent;
    return view;
}

static void add_redirected(search *s, const char *start, size_t length, tn_text *out)
{
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%.*s", (int)TN_MIN(length, sizeof path - 1), start);
    bool may_lead_there = s->subject->name && has_segment(path, s->subject->name);
    s->is_in_a_path |= may_lead_there;
    const char *first = path, *at;
    size_t prefix = s->old_screen ? strlen(s->old_screen) : 0;
    if (prefix && strncmp(path, s->old_screen, prefix) == 0 && path[prefix] == '/' &&
        look_up(s, &first) && first != path) {
        tn_text_printf(out, "%s%.*s", s->name, (int)(length - prefix), start + prefix);
        return;
    }
    const tn_resolved *view =
        (may_lead_there || s->scope_moves) && length < sizeof path ? look_up(s, &first) : NULL;
    // What moves leaves its neighbours behind, and must name them from the top.
    if (view && s->scope_moves && view->parent && !lies_in_subject(s, view))
        tn_add_path_from_top(view->parent, out);
    for (at = first; view && may_lead_there && !is_subject(s, view) && strchr(at, '/');)
        view = tn_view_step(s->document, view, at = strchr(at, '/') + 1);
    s->met |= view && may_lead_there;
    if (!view || !may_lead_there || !is_subject(s, view) || (!s->name && !s->path)) {
        tn_text_add_bytes(out, start, length);
        return;
    }
    tn_text_add_bytes(out, path, (size_t)((s->name ? at : first) - path));
    tn_text_printf(out, "%s%s", s->name ? s->name : s->path, at + strcspn(at, "/"));
}

// Copies up to one of `ends`, as a path with spaces around it, and gives what is left.
static const char *add_path(search *s, const char *at, const char *ends, tn_text *out)
{
    size_t gap = strspn(at, " "), length = strcspn(at + gap, ends);
    while (length && at[gap + length - 1] == ' ')
        length--;
    tn_text_add_bytes(out, at, gap);
    add_redirected(s, at + gap, length, out);
    return at + gap + length;
}

static const char *add_until(const char *at, const char *ends, tn_text *out)
{
    size_t length = strcspn(at, ends);
    tn_text_add_bytes(out, at, length);
    return at + length;
}

static const char *add_one(const char *at, tn_text *out)
{
    tn_text_add_bytes(out, at, *at ? 1 : 0);
    return at + (*at ? 1 : 0);
}

static void add_condition(search *s, const char *at, tn_text *out)
{
    static const char ends[] = " \t<>=!'\"";
    for (bool is_item = false; *at;) {
        size_t length = strcspn(at, ends);
        if (*at == '\'' || *at == '"') {
            at = add_one(add_until(add_one(at, out), *at == '"' ? "\"" : "'", out), out);
            is_item = false;
        } else if (!length) {
            at = add_one(at, out);
        } else {
            bool is_word =
                tn_word_place("not and or has above below " TN_OVER_WIDGET, at, length) >= 0;
            bool names_object = !is_word && !is_item;
            is_item = tn_name_equal_span("has", at, length);
            at = add_until(names_object ? add_path(s, at, ". \t<>=!'\"", out) : at, ends, out);
        }
    }
}

// Copies a list of names, with one of them replaced.
static void add_renamed(const char *at, const char *from, const char *to, tn_text *out)
{
    for (; *at; at = add_one(at, out)) {
        size_t length = strcspn(at, " \t\r\n,;");
        bool matches = from && length == strlen(from) && strncmp(at, from, length) == 0;
        tn_text_add_bytes(out, matches ? to : at, matches ? strlen(to) : length);
        at += length;
    }
}

static void add_rewritten(search *s, syntax how, const char *at, tn_text *out)
{
    switch (how) {
    case NO_OBJECTS: break;
    case SCREENS: add_renamed(at, s->old_screen, s->name, out); return;
    case PATH: at = add_path(s, at, "", out); break;
    case ADDRESS: at = add_path(s, at, ".", out); break;
    case CONDITION: add_condition(s, at, out); return;
    case PATHS:
        while (*at)
            at = add_one(add_until(add_path(s, at, ";", out), ";", out), out);
        break;
    case PATTERN:
        while (*(at = add_until(at, "{", out))) {
            at = add_one(at, out);
            at = *at == '{' ? add_one(at, out) : add_path(s, at, ".|}", out);
        }
    }
    tn_text_add(out, at);
}

// A type's text serves all of its objects, so they must agree on what it becomes.
static void note_rewrite(search *s, const tn_site *site, const tn_text *text, bool differs)
{
    uint32_t hash = tn_hash_with((uint32_t)site->attribute, (uintptr_t)site->element);
    tn_each_candidate (i, &s->sites, hash) {
        const rewrite *known = &s->rewrites.items[i];
        if (known->site.element != site->element || known->site.attribute != site->attribute)
            continue;
        if (strcmp(known->text, tn_text_get(text)) != 0)
            tn_refuse_edit(s->document, site->element,
                           "this also refers to another object named '%s', so it cannot follow",
                           s->subject->name);
        return;
    }
    const char *kept = tn_document_keep(s->document, text);
    if (kept && tn_document_push(s->document, &s->rewrites, (rewrite){*site, kept, differs}))
        tn_index_add(NULL, &s->sites, hash, s->rewrites.count - 1);
}

static void examine(search *s, const tn_site *site, syntax how)
{
    if (how == NO_OBJECTS)
        return;
    tn_text old = {0}, text = {0};
    tn_site_text(site, &old);
    s->met = false;
    add_rewritten(s, how, tn_text_get(&old), &text);
    bool differs = strcmp(tn_text_get(&old), tn_text_get(&text)) != 0;
    if (s->met || differs)
        note_rewrite(s, site, &text, differs);
    tn_text_free(&old);
    tn_text_free(&text);
}

static syntax syntax_of(const tn_field *field)
{
    if (!field)
        return NO_OBJECTS;
    if (field->kind == TN_KIND_OBJECT || field->item == TN_KIND_OBJECT)
        return field->kind == TN_KIND_OBJECT ? PATH : PATHS;
    if (field->kind != TN_KIND_STRING || !field->asset)
        return NO_OBJECTS;
    return strstr(field->asset, " address")   ? ADDRESS
           : !strcmp(field->asset, "screen")  ? SCREENS
           : !strcmp(field->asset, "pattern") ? PATTERN
                                              : NO_OBJECTS;
}

static void examine_field(void *context, const tn_site *site)
{
    examine(context, site, syntax_of(site->member.field));
}

// What `to` and `with` hold follows from what the wire sets or calls.
static syntax syntax_of_argument(const search *s, const tn_element *wire, bool is_call)
{
    tn_address address;
    const char *text = tn_element_value(wire, is_call ? "call" : "set");
    if (!text || !tn_parse_address(s->document->def.registry, text, is_call ? TN_CALL : TN_WRITE,
                                   &address, TN_NOWHERE, NULL))
        return NO_OBJECTS;
    if (!is_call)
        return syntax_of(address.field);
    for (size_t i = 0; i < TN_COUNT_OF(address.method->parameters); i++)
        if (address.method->parameters[i].kind == TN_KIND_OBJECT)
            return PATHS;
    return NO_OBJECTS;
}

// It is a number or an address.
static syntax syntax_of_factor(const tn_element *wire)
{
    const char *text = tn_element_value(wire, "times");
    return text && text[strspn(text, " +-.0123456789eEf")] ? ADDRESS : NO_OBJECTS;
}

static bool is_among(const char *words, const char *name)
{
    return tn_word_place(words, name, strlen(name)) >= 0;
}

static void examine_element(search *s, tn_element *element, const tn_type_info *info)
{
    if (info)
        tn_visit_sites(s->document, element, info, examine_field, s);
    for (tn_element *wire = NULL; (wire = tn_element_child(element, wire, "on"));) {
        for (int i = 0; i < wire->markup->attribute_count; i++) {
            const char *name = wire->markup->attributes[i].name;
            examine(s, &(tn_site){wire, i, {0}, false},
                    is_among("set add toggle from call", name) ? ADDRESS
                    : is_among("times", name)                  ? syntax_of_factor(wire)
                    : is_among("at destroy", name)             ? PATH
                    : is_among("pop restart switch switch_all push loading", name) ? SCREENS
                    : is_among("if unless", name)                                  ? CONDITION
                    : is_among("to with", name)
                        ? syntax_of_argument(s, wire, is_among("with", name))
                        : NO_OBJECTS);
        }
    }
}

static void note_overrides(search *s, const tn_resolved *parent)
{
    // A removal is an override too, though it is in no view.
    for (int i = 0; s->anchor && s->subject->name && i < parent->layer_count; i++) {
        if (parent->layers[i] != s->anchor->parent)
            continue;
        while (++i < parent->layer_count) {
            for (tn_element *node = NULL;
                 (node = tn_element_child(parent->layers[i], node, "object"));) {
                if (!tn_is_called(node, s->subject->name, strlen(s->subject->name)))
                    continue;
                bool is_known = false;
                tn_each (known, s->overrides)
                    is_known |= *known == node;
                if (!is_known)
                    (void)tn_document_push(s->document, s->overrides, node);
            }
        }
    }
}

static void examine_view(search *s, const tn_resolved *view, bool moves)
{
    if (!view || s->document->refused)
        return;
    if (++s->views > MOST_VIEWS) {
        tn_refuse_edit(s->document, NULL, "there are more than %d objects to look through",
                       MOST_VIEWS);
        return;
    }
    moves |= s->moves && view->own == s->anchor;
    s->scope = view;
    note_overrides(s, view);
    for (int part = TN_OBJECT_ITSELF; part < view->part_count; part++) {
        tn_element *const *layers = part < 0 ? view->layers : view->parts[part].layers;
        for (int i = 0; i < (part < 0 ? view->layer_count : view->parts[part].layer_count); i++) {
            // A type's text does not move with its object.
            const tn_element *above = moves ? layers[i] : NULL;
            while (above && above != s->anchor)
                above = above->parent;
            s->scope_moves = above;
            examine_element(s, layers[i], part < 0 ? NULL : view->parts[part].info);
        }
    }
    for (int i = 0; i < view->child_count; i++)
        examine_view(s, tn_view_child(s->document, view, i), moves);
}

// Text may come in pieces, so any of it counts.
static bool may_mention(const tn_element *element, const char *name)
{
    bool may = tn_holds_text(element);
    for (int i = 0; !may && i < element->markup->attribute_count; i++)
        may = strstr(element->markup->attributes[i].value, name);
    for (const tn_element *child = element->first; !may && child; child = child->next)
        may = may_mention(child, name);
    return may;
}

// Working out a view costs far more than reading its element.
static bool is_unconcerned(const search *s, const tn_element *root)
{
    return root != s->subject->subject.root &&
           !(s->subject->name && may_mention(root, s->subject->name));
}

static void redirect(search s)
{
    tn_document *document = s.document;
    tn_find_units(document);
    tn_each (type, &document->types)
        examine_view(&s, tn_root_view(document, *type), false);
    bool concerns_all = s.is_in_a_path || s.old_screen;
    for (uint32_t i = 0; i < document->screens.count; i++) {
        s.screen = document->screens.items[i];
        s.scope = NULL;
        s.scope_moves = false;
        examine_element(&s, document->screens.items[i], NULL);
        tn_each (object, &document->objects.items[i])
            if (concerns_all || !is_unconcerned(&s, *object))
                examine_view(&s, tn_root_view(document, *object), false);
    }
    tn_each (each, &s.rewrites)
        if (each->differs)
            tn_write_site(document, &each->site, each->text);
    tn_array_free(NULL, &s.rewrites);
    tn_index_free(NULL, &s.sites);
}

void tn_redirect_references(tn_document *document, const tn_resolved *view, const char *name,
                            const char *path, bool moves, tn_elements *overrides)
{
    redirect((search){document, view, tn_anchor_of(view), name, path, overrides, .moves = moves});
}

void tn_redirect_screen(tn_document *document, const char *from, const char *to)
{
    static const tn_resolved no_object;
    redirect((search){document, &no_object, .name = to, .old_screen = from});
    tn_element *game = tn_document_game(document);
    tn_text init = {0};
    if (tn_attribute_place(game, "init") >= 0) {
        add_renamed(tn_element_value(game, "init"), from, to, &init);
        tn_write_attribute(document, game, "init", tn_text_get(&init));
    }
    tn_text_free(&init);
}

typedef struct renaming {
    tn_document *document;
    const char *from, *to;
} renaming;

static void rename_in_site(const renaming *type, const tn_site *site)
{
    tn_text old = {0}, text = {0};
    tn_site_text(site, &old);
    add_renamed(tn_text_get(&old), type->from, type->to, &text);
    tn_write_site(type->document, site, tn_text_get(&text));
    tn_text_free(&old);
    tn_text_free(&text);
}

static void rename_in_field(void *context, const tn_site *site)
{
    const tn_field *field = site->member.field;
    if (field && (field == TN_OBJECT_ATTRIBUTE(TN_OBJECT_EXTENDS) ||
                  field->kind == TN_KIND_TYPE_NAME || field->item == TN_KIND_TYPE_NAME))
        rename_in_site(context, site);
}

static void rename_in_element(renaming *type, tn_element *element, const tn_type_info *info)
{
    if (!tn_is_screen(element))
        tn_visit_sites(type->document, element, info, rename_in_field, type);
    for (tn_element *node = element->first; node; node = node->next) {
        tn_inner inner = tn_classify(type->document, info, node);
        if (inner.kind == TN_INNER_WIRE && tn_attribute_place(node, "spawn") >= 0)
            rename_in_site(type, &(tn_site){node, tn_attribute_place(node, "spawn"), {0}, false});
        else if (inner.info || (inner.kind == TN_INNER_OBJECT && !tn_is_screen(element)))
            rename_in_element(type, node, inner.info);
    }
}

void tn_redirect_type(tn_document *document, const char *from, const char *to)
{
    renaming type = {document, from, to};
    tn_find_units(document);
    tn_each (each, &document->types)
        rename_in_element(&type, *each, NULL);
    for (uint32_t i = 0; i < document->screens.count; i++) {
        rename_in_element(&type, document->screens.items[i], NULL);
        tn_each (object, &document->objects.items[i])
            rename_in_element(&type, *object, NULL);
    }
}

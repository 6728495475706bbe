// Which rows the tree has: what is folded away, and what a search finds.
#include "editor/panels.h"

#include <string.h>

uint32_t tn_tree_hash(const tn_element *root, const char *path)
{
    return tn_hash_with(*path ? tn_hash_text(path) : 0, (uintptr_t)root);
}

// -1 if it is closed.
static int64_t open_place(const tn_tree_panel *tree, const tn_element *root, const char *path)
{
    tn_each_candidate (i, &tree->open_index, tn_tree_hash(root, path))
        if (tree->open.items[i].root == root && strcmp(tree->open.items[i].path, path) == 0)
            return i;
    return -1;
}

bool tn_tree_is_open(const tn_tree_panel *tree, const tn_subject *subject)
{
    return open_place(tree, subject->root, subject->path) >= 0;
}

void tn_tree_set_open(tn_tree_panel *tree, const tn_subject *subject, bool is_open)
{
    int64_t place = open_place(tree, subject->root, subject->path);
    uint32_t hash = tn_tree_hash(subject->root, subject->path);
    if (place >= 0 && !is_open)
        tn_index_remove(&tree->open_index, hash, (uint32_t)place);
    else if (place < 0 && is_open && tn_array_push(NULL, &tree->open, *subject))
        tn_index_add(NULL, &tree->open_index, hash, tree->open.count - 1);
    tree->is_stale |= (place >= 0) != is_open;
}

static void add_row(tn_tree_panel *tree, tn_element *element, const char *path, int depth)
{
    const char *kept = path && *path ? tn_arena_text(&tree->paths, path) : path ? "" : NULL;
    if (kept || !path)
        (void)tn_array_push(NULL, &tree->rows, (tn_tree_row){element, kept, depth});
}

static bool is_sought(const tn_tree_panel *tree, const tn_element *element)
{
    return tn_search_finds(tree->search, tn_value_or(element, "name", "")) ||
           tn_search_finds(tree->search, tn_value_or(element, "extends", "")) ||
           tn_search_finds(tree->search, tn_value_or(element, "tags", ""));
}

static void add_children(tn_panels *panels, const tn_resolved *view, int depth)
{
    tn_tree_panel *tree = &panels->tree;
    for (int i = 0; view && i < view->child_count; i++) {
        const tn_resolved *child = tn_view_child(panels->document, view, i);
        if (!child)
            continue;
        if (!*tree->search || is_sought(tree, child->layers[child->layer_count - 1]))
            add_row(tree, child->subject.root, child->subject.path, depth);
        if (*tree->search || open_place(tree, child->subject.root, child->subject.path) >= 0)
            add_children(panels, child, *tree->search ? depth : depth + 1);
    }
}

static void add_roots(tn_panels *panels, tn_element *const *roots, int count, int depth)
{
    tn_tree_panel *tree = &panels->tree;
    const char *childless = ""; // Types that bring no children: a search need not resolve these.
    for (int i = 0; i < count; i++) {
        if (!*tree->search || is_sought(tree, roots[i]))
            add_row(tree, roots[i], "", depth);
        const char *types = *tree->search ? tn_value_or(roots[i], "extends", "") : "";
        if (*tree->search ? !tn_element_child(roots[i], NULL, "object") &&
                                (!*types || strcmp(types, childless) == 0)
                          : open_place(tree, roots[i], "") < 0)
            continue;
        const tn_resolved *view =
            tn_document_view(panels->document, &(tn_subject){.root = roots[i]});
        if (view && !view->child_count && !tn_element_child(roots[i], NULL, "object"))
            childless = types;
        add_children(panels, view, *tree->search ? depth : depth + 1);
    }
}

// An included file folds away like a child of its screen, since it often holds mere scenery.
tn_subject tn_tree_fold_of(tn_element *screen, const tn_element *included)
{
    tn_subject fold = {.root = screen};
    snprintf(fold.path, sizeof fold.path, "%s", tn_element_file(included));
    return fold;
}

static void add_objects(tn_panels *panels, tn_element *screen)
{
    tn_tree_panel *tree = &panels->tree;
    int count;
    tn_element *const *objects = tn_document_objects(panels->document, screen, &count);
    for (int first = 0, end = 0; first < count; first = end) {
        const char *file = tn_element_file(objects[first]);
        while (end < count && tn_element_file(objects[end]) == file)
            end++;
        bool folds = !*tree->search && file != tn_element_file(screen);
        if (folds)
            add_row(tree, objects[first], NULL, 1);
        if (!folds || open_place(tree, screen, tn_tree_fold_of(screen, objects[first]).path) >= 0)
            add_roots(panels, objects + first, end - first, 1 + folds);
    }
}

void tn_tree_make_rows(tn_panels *panels)
{
    tn_tree_panel *tree = &panels->tree;
    tree->rows.count = 0;
    tn_arena_clear(&tree->paths);
    int screen_count, count;
    tn_element *const *screens = tn_document_screens(panels->document, &screen_count);
    for (int i = 0; i < screen_count; i++) {
        add_row(tree, screens[i], NULL, 0);
        if (screens[i] == panels->editor->screen || *tree->search)
            add_objects(panels, screens[i]);
    }
    tn_element *const *types = tn_document_types(panels->document, &count);
    if (count)
        add_row(tree, NULL, NULL, 0);
    if (tree->shows_types || *tree->search)
        add_roots(panels, types, count, 1);
    tree->version = tn_document_version(panels->document);
    tree->screen = panels->editor->screen;
    tree->is_stale = false;
}

tn_subject tn_tree_subject(const tn_tree_row *row)
{
    tn_subject subject = {.root = row->element};
    snprintf(subject.path, sizeof subject.path, "%s", row->path);
    return subject;
}

int tn_tree_row_of(const tn_tree_panel *tree, const tn_subject *subject)
{
    for (uint32_t i = 0; subject && i < tree->rows.count; i++) {
        const tn_tree_row *row = &tree->rows.items[i];
        if (row->element == subject->root && row->path && strcmp(row->path, subject->path) == 0)
            return (int)i;
    }
    return -1;
}

void tn_tree_open_way_to(tn_panels *panels, const tn_subject *subject)
{
    const tn_resolved *view = subject ? tn_document_view(panels->document, subject) : NULL;
    if (view && tn_element_is_type(subject->root) && !panels->tree.shows_types)
        panels->tree.shows_types = panels->tree.is_stale = true;
    if (view && !tn_element_is_type(subject->root) && panels->editor->screen) {
        tn_subject fold = tn_tree_fold_of(panels->editor->screen, subject->root);
        tn_tree_set_open(&panels->tree, &fold, true);
    }
    while (view && (view = view->parent))
        tn_tree_set_open(&panels->tree, &view->subject, true);
}

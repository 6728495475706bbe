#include "document/tree.h"

#include <string.h>

static bool breaks_lines(const tn_markup *markup)
{
    return strpbrk(markup->open, "\r\n") || strpbrk(markup->close, "\r\n");
}

// Makes the change, and turns the operation into the one that takes it back.
static void flip(tn_document *document, tn_operation *operation)
{
    tn_file *file = operation->file;
    tn_element *node = operation->node;
    tn_note_change(document, operation);
    tn_operation back = *operation;
    switch (operation->change) {
    case TN_RETAG:
        back.markup = node->markup;
        node->markup = operation->markup;
        file->lines_are_known &= !breaks_lines(back.markup) && !breaks_lines(node->markup);
        break;
    case TN_LINK:
        back.change = TN_UNLINK;
        tn_link_node(node, operation->parent, operation->previous);
        break;
    case TN_UNLINK:
        back.change = TN_LINK;
        tn_unlink_node(node);
        break;
    case TN_REPLACE: back.edition = file->edition; file->edition = operation->edition;
    }
    file->lines_are_known &= operation->change == TN_RETAG;
    back.revision = file->revision;
    file->revision = operation->revision;
    *operation = back;
    document->version++;
}

static void perform(tn_document *document, tn_operation operation)
{
    operation.revision = ++document->revisions;
    if (!document->refused && tn_document_push(document, &document->open_operations, operation))
        flip(document, &document->open_operations.items[document->open_operations.count - 1]);
}

void tn_retag(tn_document *document, tn_element *node, const tn_markup *markup)
{
    if (markup && (strcmp(markup->open, node->markup->open) != 0 ||
                   strcmp(markup->close, node->markup->close) != 0))
        perform(document, (tn_operation){TN_RETAG, node->file, .node = node, .markup = markup});
}

void tn_insert_node(tn_document *document, tn_element *node, tn_element *parent,
                    tn_element *previous)
{
    if (node)
        perform(document,
                (tn_operation){TN_LINK, parent->file, 0, node, parent, previous, NULL, NULL});
}

void tn_remove_node(tn_document *document, tn_element *node)
{
    perform(document, (tn_operation){TN_UNLINK, node->file, 0, node, node->parent, node->previous,
                                     NULL, NULL});
}

void tn_replace_edition(tn_document *document, tn_file *file, tn_edition *edition)
{
    if (edition)
        perform(document, (tn_operation){TN_REPLACE, file, .edition = edition});
}

void tn_forget_views(tn_document *document)
{
    tn_arena_clear(&document->views);
    document->version++;
}

// Views stay readable through a step, since an edit goes on using those that it began with.
static void settle(tn_document *document)
{
    tn_forget_views(document);
    tn_follow(document);
}

void tn_document_begin(tn_document *document, const char *label)
{
    if (document->depth++ == 0)
        document->label = tn_arena_text(&document->arena, label);
}

static uint32_t end_of(const tn_document *document, uint32_t steps)
{
    return steps ? document->steps.items[steps - 1].end : 0;
}

static bool record(tn_document *document, bool joins)
{
    uint32_t steps = document->steps_done, first = end_of(document, steps),
             count = document->open_operations.count;
    joins &= steps && steps == document->steps.count;
    if (!tn_array_reserve(NULL, &document->operations, (size_t)first + count) ||
        !tn_array_reserve(NULL, &document->steps, (size_t)steps + 1))
        return tn_refuse_edit(document, NULL, "out of memory");
    memcpy(document->operations.items + first, document->open_operations.items,
           count * sizeof(tn_operation));
    document->operations.count = first + count;
    if (!joins)
        document->steps.items[steps++].label = document->label ? document->label : "";
    document->steps.items[steps - 1].end = first + count;
    document->steps.count = document->steps_done = steps;
    return true;
}

bool tn_document_end(tn_document *document, bool joins)
{
    if (document->depth > 1)
        return document->depth--, !document->refused;
    uint32_t count = document->open_operations.count;
    bool done = !document->refused && (!count || record(document, joins));
    for (uint32_t i = count; !done && i-- > 0;)
        flip(document, &document->open_operations.items[i]);
    document->open_operations.count = 0;
    document->depth = 0;
    document->refused = false;
    if (count)
        settle(document);
    return done;
}

const char *tn_document_undo_label(const tn_document *document)
{
    return document->steps_done ? document->steps.items[document->steps_done - 1].label : NULL;
}

const char *tn_document_redo_label(const tn_document *document)
{
    return document->steps_done < document->steps.count
               ? document->steps.items[document->steps_done].label
               : NULL;
}

int tn_document_steps(const tn_document *document)
{
    return (int)document->steps_done;
}

bool tn_document_undo(tn_document *document)
{
    if (document->depth || !document->steps_done)
        return false;
    uint32_t end = end_of(document, document->steps_done--);
    while (end > end_of(document, document->steps_done))
        flip(document, &document->operations.items[--end]);
    settle(document);
    return true;
}

bool tn_document_redo(tn_document *document)
{
    if (document->depth || document->steps_done == document->steps.count)
        return false;
    uint32_t next = end_of(document, document->steps_done++);
    while (next < end_of(document, document->steps_done))
        flip(document, &document->operations.items[next++]);
    settle(document);
    return true;
}

uint64_t tn_document_version(const tn_document *document)
{
    return document->version;
}

// Children pair by name. Those that are left pair if their text is the same but for the name, which
// finds the renamed and the unnamed that moved. An unnamed one whose text changed is the one of the
// same types that stood in its place.
#include "scene/pairing.h"

#include "reflect/shelf.h"
#include "scene/brief.h"
#include "scene/sections.h"

#include <stdlib.h>

typedef struct stray {
    uint64_t print; // A hash of its text.
    uint32_t place;
} stray;

typedef struct side {
    const tn_form *form;
    bool *paired;
    tn_array(stray) strays;
} side;

static uint64_t print_of(const tn_head *head)
{
    uint32_t offset, length;
    tn_head_extent(head, &offset, &length);
    const char *at = tn_xml_source(head->source->xml, NULL) + offset, *end = at + length;
    size_t name = head->name ? strlen(head->name) : 0;
    uint64_t print = name != 0;
    for (; at < end; at++) {
        if (name && (*at == '"' || *at == '\'') && strncmp(at + 1, head->name, name) == 0 &&
            at[name + 1] == *at) {
            at += name;
            name = 0;
        } else if (!tn_is_space(*at)) {
            print = (print ^ (uint8_t)*at) * 0x100000001b3u;
        }
    }
    return print;
}

static bool list_strays(const tn_allocator *allocator, side *s)
{
    s->strays.count = 0;
    for (uint32_t i = 0; i < s->form->child_count; i++)
        if (!s->paired[i] &&
            !tn_array_push(allocator, &s->strays, (stray){print_of(s->form->children[i].head), i}))
            return false;
    return true;
}

typedef struct pairing {
    side before, after;
    uint32_t *formers;
} pairing;

static void pair(const pairing *p, uint32_t former, uint32_t place)
{
    p->before.paired[former] = p->after.paired[place] = true;
    p->formers[place] = former;
}

static void pair_by_name(const pairing *p)
{
    const tn_form *before = p->before.form;
    for (uint32_t i = 0, likely = 0; i < p->after.form->child_count; i++) {
        const tn_head *head = p->after.form->children[i].head;
        const tn_node *former = likely < before->child_count ? &before->children[likely] : NULL;
        p->formers[i] = TN_UNPAIRED;
        if (!former || former->head != head) {
            if (!head->name)
                continue;
            if (!former || !tn_same_or_no_text(former->head->name, head->name))
                former = tn_form_child(before, head->name, strlen(head->name));
        }
        if (former && before->children) {
            likely = (uint32_t)(former - before->children);
            pair(p, likely++, i);
        }
    }
}

static int by_print(const void *left, const void *right)
{
    const stray *a = left, *b = right;
    if (a->print != b->print)
        return a->print < b->print ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

// Of several that read alike, those at either end are the ones that stayed.
static void pair_by_text(const pairing *p)
{
    stray *old = p->before.strays.items, *new = p->after.strays.items;
    uint32_t olds = p->before.strays.count, news = p->after.strays.count;
    for (; olds && news && old->print == new->print; olds--, news--)
        pair(p, (old++)->place, (new++)->place);
    while (olds && news && old[olds - 1].print == new[news - 1].print)
        pair(p, old[--olds].place, new[--news].place);
    if (!olds || !news)
        return;
    qsort(old, olds, sizeof *old, by_print);
    qsort(new, news, sizeof *new, by_print);
    for (uint32_t i = 0, k = 0; i < olds && k < news;) {
        if (old[i].print == new[k].print)
            pair(p, old[i++].place, new[k++].place);
        else if (old[i].print < new[k].print)
            i++;
        else
            k++;
    }
}

static tn_unit *const *bases_of(const tn_head *head)
{
    const tn_brief *brief = tn_brief_of(head);
    return (brief ? brief->ancestry->model : (const tn_decl *)head)->bases;
}

static bool have_same_types(const tn_head *first, const tn_head *second)
{
    tn_unit *const *a = bases_of(first), *const *b = bases_of(second);
    while (*a && *b && strcmp((*a)->name, (*b)->name) == 0)
        a++, b++;
    return !*a && !*b;
}

static void pair_by_place(const pairing *p)
{
    const tn_form *before = p->before.form;
    for (uint32_t i = 0, next = 0; i < p->after.form->child_count; i++) {
        const tn_head *head = p->after.form->children[i].head;
        if (p->after.paired[i]) {
            next = p->formers[i] + 1;
            continue;
        }
        while (next < before->child_count && !p->before.paired[next] &&
               before->children[next].head->name)
            next++;
        if (!head->name && next < before->child_count && !p->before.paired[next] &&
            have_same_types(before->children[next].head, head))
            pair(p, next++, i);
    }
}

bool tn_pair_children(const tn_allocator *allocator, const tn_form *before, const tn_form *after,
                      uint32_t *formers)
{
    size_t size = (size_t)before->child_count + after->child_count + 1;
    bool *paired = tn_alloc_zero(allocator, size);
    if (!paired)
        return false;
    pairing p = {{before, paired, {0}}, {after, paired + before->child_count, {0}}, formers};
    pair_by_name(&p);
    bool listed = list_strays(allocator, &p.before) && list_strays(allocator, &p.after);
    if (listed && p.before.strays.count && p.after.strays.count) {
        pair_by_text(&p);
        pair_by_place(&p);
    }
    tn_array_free(allocator, &p.before.strays);
    tn_array_free(allocator, &p.after.strays);
    tn_free(allocator, paired, size);
    return listed;
}

void tn_pair_parts(const tn_registry *registry, const tn_form *before, const tn_form *after,
                   int *formers)
{
    bool paired[TN_MAX_COMPONENTS];
    memset(paired, 0, before->part_count);
    for (uint32_t i = 0; i < after->part_count; i++) {
        const tn_form_part *part = &after->parts[i];
        int parent = part->parent < 0 ? -1 : formers[part->parent];
        formers[i] = -1;
        for (uint32_t k = 0; k < before->part_count && (part->parent < 0 || parent >= 0); k++) {
            const tn_form_part *former = &before->parts[k];
            if (!paired[k] && former->parent == parent &&
                tn_successor(registry, former->info) == part->info &&
                tn_same_or_no_text(former->name, part->name)) {
                paired[k] = true;
                formers[i] = (int)k;
                break;
            }
        }
    }
}

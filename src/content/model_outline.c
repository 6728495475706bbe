// Assimp follows a file's nesting by recursion and expands its instances with no limit. So the
// outline of a glTF or COLLADA file is read first, and one that would crash or hang it is refused.

#include "content/model.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DEPTH 512
#define MAX_NODES (1u << 20)

typedef struct outline_node {
    uint32_t first_edge; // Plus one.
    uint32_t total;      // Nodes below it and itself, once measured.
    uint32_t height;
} outline_node;

typedef struct outline_edge {
    uint32_t child;
    uint32_t next; // Plus one.
} outline_edge;

// A COLLADA node's id or name, or a reference to one.
typedef struct outline_label {
    const char *text;
    uint32_t node;
    bool is_id;
} outline_label;

typedef struct outline {
    tn_arena texts;
    tn_array(outline_node) nodes;
    tn_array(outline_edge) edges;
    tn_array(outline_label) labels, references;
    tn_index label_index;
    uint32_t open[MAX_DEPTH + 1]; // The node that each open element is in, plus one.
    int depth;
    bool in_indices; // The open COLLADA element is a list of whole numbers.
    const char *fault;
} outline;

#define TEXT_OF(number) #number
#define TOO_DEEP_(limit) "it contains itself, or nests deeper than the limit of " TEXT_OF(limit)
#define TOO_DEEP TOO_DEEP_(MAX_DEPTH)
#define TOO_MANY "it has more than the limit of a million nodes, counting each instance"
#define NO_MEMORY "out of memory"

static void add_edge(outline *self, uint32_t parent, uint32_t child)
{
    const tn_allocator *allocator = self->texts.allocator;
    if (parent >= MAX_NODES || child >= MAX_NODES) {
        self->fault = TOO_MANY;
    } else if (!tn_array_extend(allocator, &self->nodes, TN_MAX(parent, child) + 1) ||
               !tn_array_push(allocator, &self->edges,
                              (outline_edge){child, self->nodes.items[parent].first_edge})) {
        self->fault = NO_MEMORY;
    } else {
        self->nodes.items[parent].first_edge = self->edges.count;
    }
}

// A cycle shows as too great a depth.
static void measure(outline *self, uint32_t index, uint32_t depth)
{
    outline_node *node = &self->nodes.items[index];
    if (depth + node->height > MAX_DEPTH)
        self->fault = TOO_DEEP;
    if (node->total)
        return;
    uint32_t total = 1, height = 0;
    for (uint32_t at = node->first_edge; at && !self->fault; at = self->edges.items[at - 1].next) {
        uint32_t child = self->edges.items[at - 1].child;
        measure(self, child, depth + 1);
        total += self->nodes.items[child].total;
        height = TN_MAX(height, self->nodes.items[child].height + 1);
        if (total > MAX_NODES)
            self->fault = TOO_MANY;
    }
    node->total = total;
    node->height = height;
}

// `key` points at an opening quote.
static bool key_is(const char *key, const char *quoted)
{
    return key && tn_starts_with(key, quoted);
}

// Looks only at {"nodes": [{"children": [...]}], "skins": [{...}]}. Bad JSON is left to Assimp.
static void read_gltf(outline *self, const char *at, const char *end)
{
    const char *section = NULL, *member = NULL;
    uint32_t items = 0;
    bool has_matrices = false;
    for (; at < end && !self->fault; at++) {
        if (*at == '"') {
            section = self->depth == 1 ? at : section;
            member = self->depth == 3 ? at : member;
            has_matrices |= self->depth == 3 && key_is(at, "\"inverseBindMatrices\"");
            for (at++; at < end - 1 && *at != '"'; at++)
                at += *at == '\\';
        } else if (*at == '{' || *at == '[') {
            if (++self->depth > MAX_DEPTH)
                self->fault = TOO_DEEP;
            items = self->depth == 2 ? 0 : items + (self->depth == 3);
            has_matrices &= self->depth != 3;
        } else if (*at == '}' || *at == ']') {
            // The format allows this, but Assimp reads through a null pointer.
            if (self->depth-- == 3 && key_is(section, "\"skins\"") && !has_matrices)
                self->fault = "a skin with no inverseBindMatrices cannot be read";
        } else if (self->depth == 4 && *at >= '0' && *at <= '9' && key_is(section, "\"nodes\"") &&
                   key_is(member, "\"children\"")) {
            char *after;
            unsigned long child = strtoul(at, &after, 10);
            add_edge(self, items - 1, (uint32_t)TN_MIN(child, MAX_NODES));
            at = after - 1;
        }
    }
}

static void add_label(outline *self, const char *text, uint32_t node, bool is_id)
{
    outline_label label = {tn_arena_text(&self->texts, text), node, is_id};
    if (!label.text || !tn_array_push(self->texts.allocator, &self->labels, label) ||
        !tn_index_add(self->texts.allocator, &self->label_index, tn_hash_text(text),
                      self->labels.count - 1))
        self->fault = NO_MEMORY;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    outline *self = context;
    if (self->depth == MAX_DEPTH)
        self->fault = TOO_DEEP;
    if (self->fault)
        return;
    uint32_t parent = self->open[self->depth], node = self->nodes.count;
    self->in_indices = !strcmp(name, "p") || !strcmp(name, "v") || !strcmp(name, "vcount");
    bool is_node = !strcmp(name, "node") || !strcmp(name, "visual_scene");
    self->open[++self->depth] = is_node ? node + 1 : parent;
    if (is_node && parent)
        add_edge(self, parent - 1, node);
    else if (is_node && !tn_array_extend(self->texts.allocator, &self->nodes, node + 1))
        self->fault = NO_MEMORY;
    for (; *attributes && !self->fault; attributes += 2) {
        const char *key = attributes[0], *value = attributes[1];
        if (is_node && (!strcmp(key, "id") || !strcmp(key, "name"))) {
            add_label(self, value, node, !strcmp(key, "id"));
        } else if (parent && !strcmp(name, "instance_node") && !strcmp(key, "url") &&
                   *value == '#') {
            outline_label reference = {tn_arena_text(&self->texts, value + 1), parent - 1, true};
            if (!reference.text ||
                !tn_array_push(self->texts.allocator, &self->references, reference))
                self->fault = NO_MEMORY;
        }
    }
}

static void on_end(void *context, const char *name)
{
    (void)name;
    outline *self = context;
    self->depth -= !self->fault;
    self->in_indices = false;
}

// Assimp never gets past anything else there, and fills memory.
static void on_text(void *context, const char *text, int length)
{
    outline *self = context;
    for (int i = 0; self->in_indices && !self->fault && i < length; i++) {
        if (!strchr("0123456789- \t\r\n", text[i]))
            self->fault = "a list of indices holds something other than whole numbers";
    }
}

// Exporters often misstate their encoding, and Latin-1 admits any byte.
static void read_collada(outline *self, tn_data file)
{
    bool is_marked = file.size > 0 && file.bytes[0] >= 0xef;
    XML_Parser parser = XML_ParserCreate(is_marked ? NULL : "ISO-8859-1");
    if (!parser) {
        self->fault = NO_MEMORY;
        return;
    }
    XML_SetUserData(parser, self);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    // What follows the root does no harm.
    if (!XML_Parse(parser, (const char *)file.bytes, (int)file.size, true) && !self->fault &&
        (self->depth > 0 || !self->nodes.count))
        self->fault = "its XML is broken";
    XML_ParserFree(parser);
    tn_each (reference, &self->references) {
        const outline_label *best = NULL;
        tn_each_candidate (index, &self->label_index, tn_hash_text(reference->text)) {
            const outline_label *label = &self->labels.items[index];
            if (!strcmp(label->text, reference->text) && (!best || label->is_id > best->is_id))
                best = label;
        }
        if (best)
            add_edge(self, reference->node, best->node);
    }
}

bool tn_model_check_outline(tn_load *load)
{
    outline self = {.texts.allocator = load->allocator};
    if (tn_path_has_extension(load->path, "glb gltf")) {
        tn_data json = tn_gltf_json(load->file);
        read_gltf(&self, (const char *)json.bytes, (const char *)json.bytes + json.size);
    } else if (tn_path_has_extension(load->path, "dae")) {
        read_collada(&self, load->file);
    }
    for (uint32_t i = 0; i < self.nodes.count && !self.fault; i++)
        measure(&self, i, 1);
    tn_array_free(load->allocator, &self.nodes);
    tn_array_free(load->allocator, &self.edges);
    tn_array_free(load->allocator, &self.labels);
    tn_array_free(load->allocator, &self.references);
    tn_index_free(load->allocator, &self.label_index);
    tn_arena_free(&self.texts);
    if (self.fault)
        tn_load_fail(load, "%s", self.fault);
    return !self.fault;
}

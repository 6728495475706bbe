#include "ui/tmx/reader.h"

#include "base/base64.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#define SPACES " \t\r\n"

enum { AS_ELEMENTS, AS_CSV, AS_BASE64 };
enum { PLAIN, ZLIB, GZIP, ZSTD };

// These three give how many cells there were, or more than `count` if they do not fit.

static size_t read_elements(tmx_reader *r, tmx_element *source, uint32_t *cells, size_t count)
{
    size_t found = 0;
    for (tmx_element *tile = source->first_child; tile; tile = tile->next, found++)
        if (found < count)
            cells[found] = (uint32_t)tn_tmx_whole(r, tile, "gid", 0, UINT32_MAX, 0);
    return found;
}

static size_t read_csv(tmx_reader *r, tmx_element *source, uint32_t *cells, size_t count)
{
    size_t found = 0;
    for (const char *at = source->text; at && *at; found++) {
        const char *start = at;
        uint64_t cell = 0;
        while (*at >= '0' && *at <= '9' && cell <= UINT32_MAX)
            cell = cell * 10 + (uint64_t)(*at++ - '0');
        bool is_number = at > start && cell <= UINT32_MAX;
        at += strspn(at, SPACES);
        if (!is_number || (*at && *at++ != ','))
            return tn_tmx_fail(r, source, NULL, "bad-map",
                               "item %zu of the CSV data is not a tile's number", found + 1);
        at += strspn(at, SPACES);
        if (found < count)
            cells[found] = (uint32_t)cell;
    }
    return found;
}

// Never makes more than `room` bytes, whatever the data would expand to. SIZE_MAX on failure.
static size_t expand(int compression, const uint8_t *bytes, size_t size, void *out, size_t room)
{
    if (compression == PLAIN) {
        memcpy(out, bytes, TN_MIN(size, room));
        return size;
    }
    if (compression == ZSTD) {
        size_t made = ZSTD_decompress(out, room, bytes, size);
        return ZSTD_isError(made) ? SIZE_MAX : made;
    }
    const int either_header = 32;
    z_stream stream = {
        .next_in = bytes, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
    bool whole = inflateInit2(&stream, MAX_WBITS + either_header) == Z_OK &&
                 inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return whole ? stream.total_out : SIZE_MAX;
}

static size_t read_base64(tmx_reader *r, tmx_element *source, int compression, uint32_t *cells,
                          size_t count)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Tiled's cells are little-endian");
    const char *text = source->text ? source->text : "";
    size_t room = strlen(text) + 1, size = 0, made = 0;
    uint8_t *bytes = tn_alloc(r->def->allocator, room);
    if (!tn_tmx_have_memory(r, bytes))
        return 0;
    if (!tn_decode_base64(text, bytes, &size))
        tn_tmx_fail(r, source, NULL, "bad-map", "the layer's data is not base64");
    else if ((made = expand(compression, bytes, size, cells, count * sizeof *cells)) %
             sizeof *cells)
        tn_tmx_fail(r, source, NULL, "bad-map",
                    "the layer's data is damaged, or holds more than its %zu cells", count);
    tn_free(r->def->allocator, bytes, room);
    return made / sizeof *cells;
}

// `source` is the <data> itself, or one of its chunks.
static void read_block(tmx_reader *r, tmx_element *data, tmx_element *source, uint32_t *cells,
                       size_t count)
{
    int encoding = tn_tmx_choice(r, data, "encoding", "xml csv base64");
    int compression = tn_tmx_choice(r, data, "compression", "none zlib gzip zstd");
    size_t found = encoding == AS_BASE64 ? read_base64(r, source, compression, cells, count)
                   : encoding == AS_CSV  ? read_csv(r, source, cells, count)
                                         : read_elements(r, source, cells, count);
    if (found != count)
        tn_tmx_fail(r, source, NULL, "bad-map",
                    "the data has %zu cells, but its width and height make %zu", found, count);
    for (size_t i = 0; i < count && !r->failed; i++) {
        cells[i] = cells[i] & TN_TILE_NUMBER ? cells[i] : 0;
        tn_tmx_check_cell(r, source, cells[i]);
    }
}

static tn_rect read_area(tmx_reader *r, tmx_element *element)
{
    tn_rect area;
    area.x = (int)tn_tmx_whole(r, element, "x", -TMX_MAX_PLACE, TMX_MAX_PLACE, 0);
    area.y = (int)tn_tmx_whole(r, element, "y", -TMX_MAX_PLACE, TMX_MAX_PLACE, 0);
    area.width = (int)tn_tmx_whole(r, element, "width", 1, TMX_MAX_PLACE, 0);
    area.height = (int)tn_tmx_whole(r, element, "height", 1, TMX_MAX_PLACE, 0);
    return area;
}

static size_t cells_in(tn_rect area)
{
    return (size_t)area.width * (size_t)area.height;
}

static bool count_cells(tmx_reader *r, tmx_element *element, uint64_t count)
{
    r->cell_total += TN_MIN(count, TN_MAP_MAX_CELLS + 1u);
    if (r->cell_total > TN_MAP_MAX_CELLS)
        tn_tmx_fail(r, element, NULL, "limit", "a map's layers may have at most %d cells in all",
                    TN_MAP_MAX_CELLS);
    return !r->failed;
}

// The layer of an infinite map becomes one grid around all of its chunks.
static void read_chunks(tmx_reader *r, tmx_element *data, tn_map_layer *layer)
{
    int left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    uint64_t sum = 0;
    for (tmx_element *chunk = data->first_child; chunk; chunk = chunk->next) {
        tn_rect area = read_area(r, chunk);
        left = TN_MIN(left, area.x);
        top = TN_MIN(top, area.y);
        right = TN_MAX(right, area.x + area.width);
        bottom = TN_MAX(bottom, area.y + area.height);
        sum += TN_MIN(cells_in(area), TN_MAP_MAX_CELLS + 1u);
    }
    layer->area = (tn_rect){left, top, right - left, bottom - top};
    count_cells(r, data, TN_MAX(sum, cells_in(layer->area)));
    uint32_t *cells = tn_tmx_alloc(r, cells_in(layer->area), sizeof *cells);
    layer->cells = cells;

    tn_array(uint32_t) block = {0};
    for (tmx_element *chunk = data->first_child; chunk && cells && !r->failed;
         chunk = chunk->next) {
        tn_rect area = read_area(r, chunk);
        if (!tn_tmx_have_memory(r, tn_array_reserve(r->def->allocator, &block, cells_in(area))) ||
            !block.items)
            break;
        read_block(r, data, chunk, block.items, cells_in(area));
        for (int y = 0; y < area.height && !r->failed; y++)
            memcpy(cells + (area.y - top + y) * layer->area.width + (area.x - left),
                   block.items + y * area.width, (size_t)area.width * sizeof *cells);
    }
    tn_array_free(r->def->allocator, &block);
}

void tn_tmx_read_cells(tmx_reader *r, tmx_element *element, tn_map_layer *layer)
{
    tmx_element *data = tn_tmx_child(element, "data");
    if (!data) {
        tn_tmx_fail(r, element, NULL, "bad-map", "<layer> needs a <data> inside it");
    } else if (tn_tmx_child(data, "chunk")) {
        read_chunks(r, data, layer);
    } else if (data->text || data->first_child ||
               !tn_tmx_whole(r, tn_xml_root(r->xml), "infinite", 0, 1, 0)) {
        layer->area = read_area(r, element);
        count_cells(r, element, cells_in(layer->area));
        uint32_t *cells = tn_tmx_alloc(r, cells_in(layer->area), sizeof *cells);
        layer->cells = cells;
        if (cells)
            read_block(r, data, data, cells, cells_in(layer->area));
    }
}

// What live reload draws over the game: the errors that are to be mended, or that a reload worked.
#include "engine/live.h"

#include <tenon/sprites.h>

// In units of which a view 720 pixels high has 720.
enum { MARGIN = 16, PADDING = 18, GAP = 10, WIDEST = 1100, TITLE_SIZE = 20, TEXT_SIZE = 16 };
enum { LONGEST_MESSAGE = 400 };
#define FADE_TIME (TN_SECOND * 3 / 2)

static const tn_color red = {1, 0.45f, 0.4f, 1}, amber = {1, 0.8f, 0.45f, 1},
                      grey = {0.68f, 0.72f, 0.78f, 1};

typedef struct page {
    tn_sprite_batch *batch; // NULL while it is only measured.
    const tn_font *font;
    tn_vec2 at;
    float width;
} page;

static void write_line(page *p, const char *text, float size, bool bold, tn_color color)
{
    tn_text_style style = {.size = size, .width = p->width, .bold = bold};
    tn_batch_draw_caption(
        p->batch, &(tn_caption){.text = text, .style = style, .color = color, .position = p->at});
    p->at.y += tn_font_measure(p->font, text, &style).y;
}

static void write_entry(page *p, const tn_diagnostic *entry)
{
    char place[160] = "", text[sizeof place + LONGEST_MESSAGE + 8];
    if (entry->at.file && entry->at.line)
        snprintf(place, sizeof place, "%.120s, line %u", entry->at.file, entry->at.line);
    else if (entry->at.file)
        snprintf(place, sizeof place, "%.120s", entry->at.file);
    if (entry->severity == TN_NOTE) {
        snprintf(text, sizeof text, "%s%s%.*s", place, *place ? ": " : "", LONGEST_MESSAGE,
                 entry->message);
        write_line(p, text, TEXT_SIZE - 2, false, grey);
        return;
    }
    p->at.y += GAP;
    if (*place)
        write_line(p, place, TEXT_SIZE, true, amber);
    snprintf(text, sizeof text, "%.*s", LONGEST_MESSAGE, entry->message);
    write_line(p, text, TEXT_SIZE, false, TN_WHITE);
}

// Writes the errors, with their notes, that fit in `room`. Returns the height.
static float write_page(page p, const tn_engine *engine, const tn_live *live, float room)
{
    float top = p.at.y;
    const tn_diagnostics *list = live->is_refused ? live->report : engine->diagnostics;
    write_line(&p, live->is_refused ? live->summary : "Paused by an error", TITLE_SIZE, true, red);
    write_line(&p,
               live->is_halted ? "Mend the file and save it, and the game goes on."
                               : "The game goes on with the last version that worked.",
               TEXT_SIZE - 2, false, grey);
    int left_out = 0;
    bool is_error = false;
    for (int i = live->is_refused ? 0 : live->first_fault; i < tn_diagnostics_count(list); i++) {
        const tn_diagnostic *entry = tn_diagnostics_at(list, i);
        is_error = entry->severity == TN_NOTE ? is_error : entry->severity == TN_ERROR;
        if (p.at.y - top > room)
            left_out += entry->severity == TN_ERROR;
        else if (is_error)
            write_entry(&p, entry);
    }
    if (left_out) {
        char more[48];
        snprintf(more, sizeof more, "and %d more", left_out);
        p.at.y += GAP;
        write_line(&p, more, TEXT_SIZE - 2, false, grey);
    }
    return p.at.y - top;
}

static void draw_errors(page p, const tn_engine *engine, const tn_live *live, tn_vec2 view)
{
    p.width = fminf(view.x - 2 * MARGIN, WIDEST) - 2 * PADDING;
    float room = view.y * 0.45f;
    float height = write_page((page){.font = p.font, .width = p.width}, engine, live, room);
    p.at = (tn_vec2){roundf((view.x - p.width) / 2), roundf(view.y - MARGIN - PADDING - height)};
    tn_box panel = {p.at.x - PADDING, p.at.y - PADDING, p.width + 2 * PADDING,
                    height + 2 * PADDING};
    tn_batch_draw_box(p.batch, panel, 8, (tn_brush){.color = {0.08f, 0.04f, 0.05f, 0.94f}});
    tn_batch_draw_box(p.batch, panel, 8, (tn_brush){.color = red, .thickness = 2});
    write_page(p, engine, live, room);
}

static void draw_success(page p, const tn_live *live, tn_vec2 view)
{
    float left = 1 - (float)(tn_now() - live->reloaded_at) / (float)FADE_TIME;
    float alpha = fminf(fmaxf(left * 4, 0), 1);
    tn_vec2 size = tn_font_measure(p.font, live->summary, &(tn_text_style){.size = TEXT_SIZE});
    p.at = (tn_vec2){roundf((view.x - size.x) / 2), roundf(view.y - MARGIN - GAP - size.y)};
    tn_box panel = {p.at.x - PADDING, p.at.y - GAP, size.x + 2 * PADDING, size.y + 2 * GAP};
    tn_batch_draw_box(p.batch, panel, 8, (tn_brush){.color = {0.04f, 0.09f, 0.06f, 0.85f * alpha}});
    write_line(&p, live->summary, TEXT_SIZE, false, (tn_color){0.65f, 1, 0.7f, alpha});
}

// A little longer than it shows, so that a game that draws on demand draws it away.
bool tn_notice_is_fading(const tn_live *live)
{
    return live->news && tn_now() - live->reloaded_at < FADE_TIME + TN_SECOND / 4;
}

void tn_draw_notice(tn_engine *engine, void *context)
{
    tn_live *live = context;
    bool has_errors = live->is_refused || live->is_halted;
    if (!has_errors && !(engine->shown && tn_notice_is_fading(live)))
        return;
    tn_graphics *graphics = tn_engine_service(engine, tn_graphics);
    if (!live->font && !(live->font = tn_font_create_default(engine->def.allocator)))
        return;
    tn_size size = tn_graphics_size(graphics);
    float scale = fmaxf((float)size.height / 720, 0.75f);
    tn_vec2 view = {(float)size.width / scale, (float)size.height / scale};
    tn_batch_def def = {.transform =
                            tn_affine_2d_compose((tn_vec2){0, 0}, 0, (tn_vec2){scale, scale})};
    page p = {tn_batch_begin(graphics, &def), .font = live->font};
    if (has_errors)
        draw_errors(p, engine, live, view);
    else
        draw_success(p, live, view);
    tn_batch_end(p.batch);
}

// A list to choose from, with a search.
#include "editor/panels.h"

#include <string.h>
#include <strings.h>

enum { ROW_HEIGHT = 23, MOST_ROWS = 11 };

// The best match comes first, since Enter takes that: the very text, then texts that start with the
// search, texts that hold it, and notes that do.
static int rank_of(const tn_option *option, const char *search)
{
    if (!*search || strcasecmp(option->text, search) == 0)
        return 0;
    if (strncasecmp(option->text, search, strlen(search)) == 0)
        return 1;
    return tn_search_finds(search, option->text)   ? 2
           : tn_search_finds(search, option->note) ? 3
                                                   : 4;
}

static void find_matches(tn_picker *picker)
{
    picker->matches.count = 0;
    for (int rank = 0; rank < 4; rank++)
        for (uint32_t i = 0; i < picker->options.count; i++)
            if (rank_of(&picker->options.items[i], picker->search) == rank)
                (void)tn_array_push(NULL, &picker->matches, i);
    memcpy(picker->matched, picker->search, sizeof picker->matched);
}

static const char *show_matches(const tn_picker *picker)
{
    const char *chosen = NULL;
    int count = (int)picker->matches.count, first, end;
    tn_gui_begin_scroll("rows", (float)TN_MIN(picker->options.count, MOST_ROWS) * ROW_HEIGHT + 1);
    tn_gui_begin_rows(count, &first, &end);
    for (int i = first; i < end; i++) {
        const tn_option *option = &picker->options.items[picker->matches.items[i]];
        tn_gui_push_index(i);
        if (tn_gui_list_row(&(tn_gui_row){.label = *option->text ? option->text : "(none)",
                                          .note = option->note,
                                          .is_selected = i == 0 && *picker->search}) ==
            TN_GUI_CLICK)
            chosen = option->text;
        tn_gui_tip(option->note);
        tn_gui_pop();
    }
    tn_gui_end_rows(count);
    tn_gui_end_scroll();
    return chosen;
}

const char *tn_pick(const tn_sheet *sheet, const char *name, tn_question question)
{
    tn_picker *picker = &sheet->panels->picker;
    if (!tn_gui_begin_popup(name, strcmp(question.kind, "word") == 0 ? 210 : 440))
        return NULL;
    if (tn_gui_is_appearing()) {
        picker->options.count = 0;
        *picker->search = 0;
        tn_arena_clear(&picker->texts);
        tn_list_options(sheet, &question);
        find_matches(picker);
        tn_gui_focus_next();
    }
    tn_gui_width(-1);
    bool is_entered = tn_gui_search("search", picker->search, sizeof picker->search, "Search");
    if (strcmp(picker->search, picker->matched) != 0)
        find_matches(picker);
    if (!picker->options.count)
        tn_gui_text(TN_GUI_DIM, "There is nothing to choose from.");
    const char *chosen = show_matches(picker);
    if (is_entered && picker->matches.count)
        chosen = picker->options.items[picker->matches.items[0]].text;
    if (chosen)
        tn_gui_close_popup();
    tn_gui_end_popup();
    return chosen;
}

#include "document/desk.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define GAME(text) \
    "<game><screen name='s'><object name='o'><Label text='" text "'/></object></screen></game>"

static const char *on_disk(const desk *d, const char *name)
{
    return test_read(test_path(d->folder, name), NULL);
}

static const char *label(const desk *d)
{
    tn_value value;
    assert_true(tn_engine_get(d->engine, "o.Label.text", &value));
    return tn_string_text(desk_world(d), value.as.string);
}

// From Latin-1, with '?' for U+1F600.
static size_t widen(const char *text, bool big, char *wide)
{
    size_t size = 0;
    for (const char *at = text; *at; at++) {
        unsigned units[] = {*at == '?' ? 0xd83d : *at == '^' ? 0xfeff : (unsigned char)*at, 0xde00};
        for (int i = 0; i <= (*at == '?'); i++, size += 2) {
            wide[size + big] = (char)units[i];
            wide[size + !big] = (char)(units[i] >> 8);
        }
    }
    return size;
}

TEST(a_file_keeps_its_encoding)
{
#define LATIN "<?xml version='1.0' encoding='ISO-8859-1'?>"
#define ASCII "<?xml version='1.0' encoding='us-ascii'?>"
    static const struct {
        const char *before, *after;
        int utf16; // 1 is little-endian, 2 is big.
    } cases[] = {
        {"\xef\xbb\xbf" GAME("a"), "\xef\xbb\xbf" GAME("é😀"), 0},
        {LATIN GAME("a"), LATIN GAME("\xe9&#128512;"), 0},
        {ASCII GAME("a"), ASCII GAME("&#233;&#128512;"), 0},
        {"<!--\x80-->" GAME("a"), "<!--\x80-->" GAME("\xe9&#128512;"), 0},
        {"^" GAME("a") "\r", "^" GAME("\xe9?") "\r", 1},
        {GAME("?"), GAME("\xe9?"), 2},
    };
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        char before[512], after[512];
        size_t sizes[] = {strlen(cases[i].before), strlen(cases[i].after)}, size;
        memcpy(before, cases[i].before, sizes[0]);
        memcpy(after, cases[i].after, sizes[1]);
        if (cases[i].utf16) {
            sizes[0] = widen(cases[i].before, cases[i].utf16 == 2, before);
            sizes[1] = widen(cases[i].after, cases[i].utf16 == 2, after);
        }
        const char *folder = test_folder(),
                   *path = test_write_bytes(folder, "game.xml", before, sizes[0]);
        desk d = desk_open_folder(folder);
        desk_set(&d, "s/o", "Label", "text", "é😀");
        assert_string_equal(label(&d), "é😀");
        for (int step = 1; step >= 0; step--, tn_document_undo(d.document)) {
            assert_true(tn_document_save(d.document));
            const char *saved = test_read(path, &size);
            assert_int_equal(size, sizes[step]);
            assert_memory_equal(saved, step ? after : before, size);
        }
        desk_close(&d);
    }
}

TEST(if_one_file_cannot_be_written_none_is)
{
    const char
        *folder = test_folder(),
        *game = "<game><include file='t.xml'/><screen name='s'><object name='o'/></screen></game>";
    test_write(folder, "game.xml", game);
    test_write(folder, "t.xml", "<type name='t'><Label/></type>");
    desk d = desk_open_folder(folder);
    char long_text[500] = {0};
    desk_set(&d, "s/o", NULL, "scale", "2");
    desk_set(&d, "t", "Label", "text", memset(long_text, 'x', sizeof long_text - 1));

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){300, usual.rlim_max});
    bool saved = tn_document_save(d.document);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_error(d.errors, "cannot-write", "t.xml");
    assert_string_equal(on_disk(&d, "game.xml"), game);
    assert_true(tn_document_is_dirty(d.document) && tn_document_save(d.document));
    assert_contains(on_disk(&d, "t.xml"), "xxx");
    desk_close(&d);
}

TEST(a_file_changed_outside_is_taken_unless_that_would_lose_edits)
{
    desk d = desk_open(GAME("first"));
    assert_int_equal(tn_document_poll(d.document, NULL), TN_OUTSIDE_NOTHING);
    test_write(d.folder, "game.xml", "<game");
    assert_int_equal(tn_document_poll(d.document, NULL), TN_OUTSIDE_TAKEN);
    assert_false(tn_document_is_sound(d.document));
    test_write(d.folder, "game.xml", GAME("theirs"));
    assert_int_equal(tn_document_poll(d.document, NULL), TN_OUTSIDE_TAKEN);
    assert_string_equal(label(&d), "theirs");

    for (int keep = 0; keep < 2; keep++) {
        desk_set(&d, "s/o", "Label", "text", "mine");
        const char *theirs = keep ? GAME("their third") : GAME("their 2nd");
        test_write(d.folder, "game.xml", theirs);
        assert_false(tn_document_save(d.document));
        assert_string_equal(on_disk(&d, "game.xml"), theirs);
        assert_int_equal(tn_document_poll(d.document, NULL), TN_OUTSIDE_CLASH);
        tn_document_settle(d.document, "game.xml", keep);
        assert_string_equal(label(&d), keep ? "mine" : "their 2nd");
        assert_true(tn_document_save(d.document));
        assert_string_equal(on_disk(&d, "game.xml"), keep ? GAME("mine") : theirs);
    }
    desk_close(&d);
}

TEST(unsaved_edits_come_back_from_the_draft)
{
    desk d = desk_open(GAME("saved"));
    desk_set(&d, "s/o", "Label", "text", "unsaved");
    assert_true(tn_document_keep_draft(d.document));
    desk_close(&d);
    const char *draft = on_disk(&d, ".game.xml.draft");
    assert_contains(draft, "Tenon draft 1\n88 ");
    assert_contains(draft, " game.xml\n" GAME("unsaved"));

    d = desk_open_folder(d.folder);
    test_write_bytes(d.folder, ".game.xml.draft", draft, 40);
    assert_false(tn_document_recover_draft(d.document));
    assert_memory_equal(on_disk(&d, ".game.xml.draft.kept1"), draft, 40);
    test_write(d.folder, ".game.xml.draft", draft);
    assert_true(tn_document_save(d.document) && tn_document_has_draft(d.document));
    assert_true(tn_document_recover_draft(d.document));
    assert_string_equal(label(&d), "unsaved");
    assert_true(tn_document_save(d.document));
    assert_false(tn_document_has_draft(d.document));
    desk_close(&d);
}

TEST(a_draft_of_a_file_that_has_changed_since_is_a_clash)
{
    desk d = desk_open(GAME("saved"));
    desk_set(&d, "s/o", "Label", "text", "unsaved");
    assert_true(tn_document_keep_draft(d.document));
    desk_close(&d);
    test_write(d.folder, "game.xml", GAME("newer"));
    d = desk_open_folder(d.folder);
    assert_true(tn_document_recover_draft(d.document));
    assert_false(tn_document_save(d.document));
    assert_int_equal(tn_document_poll(d.document, NULL), TN_OUTSIDE_CLASH);
    assert_string_equal(on_disk(&d, "game.xml"), GAME("newer"));
    desk_close(&d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_keeps_its_encoding),
        cmocka_unit_test(if_one_file_cannot_be_written_none_is),
        cmocka_unit_test(a_file_changed_outside_is_taken_unless_that_would_lose_edits),
        cmocka_unit_test(unsaved_edits_come_back_from_the_draft),
        cmocka_unit_test(a_draft_of_a_file_that_has_changed_since_is_a_clash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

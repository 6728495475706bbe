// Random edits. TENON_SEEDS says how many seeds to try.
#include "document/desk.h"

#include "reflect/values.h"

#include <stdlib.h>

enum { EDITS = 60, MOST_VIEWS = 512 };

static const char *const files[][2] = {
    {"game.xml",
     "<?xml version='1.0'?>\r\n<game>\r\n\t<include file='parts/types.xml'/>\r\n\t<screen name='s'>\r\n"
     "\t\t<!-- first -->\r\n\t\t<object name='a' extends='cart' position='1 2 3'/> <!-- here -->\r\n\r\n"
     "\t\t<object name='b'\r\n\t\t\textends='lamp, cart'>\r\n\t\t\t<Health max='5'/>\r\n\t\t</object>\r\n"
     "\t\t<include file='parts/more.xml'/>\r\n\t\t<object/>\r\n\t</screen>\r\n</game>\r\n"},
    {"parts/types.xml",
     "<types>\n  <type name=\"lamp\"><Light range=\"3\" /><Health /><Health max=\"9\" /></type>\n"
     "  <type name=\"cart\">\n    <Visual color=\"red\" />\n    <Health name=\"hull\" />\n"
     "    <object name=\"wheel\" extends=\"lamp\"><object name=\"hub\" /></object>\n    <object />\n  </type>\n</types>"},
    {"parts/more.xml",
     "<objects><object name='c'><position x='4'/><component class='g.VisualComponent'>"
     "<color><![CDATA[tan]]></color></component></object></objects>"},
};

static uint64_t generator;
static const tn_resolved *views[MOST_VIEWS];
static int view_count;

static int pick(int count)
{
    generator = generator * 6364136223846793005u + 1442695040888963407u;
    return (int)((generator >> 33) % (uint64_t)count);
}

#define PICK(...) \
    ((const char *[]){__VA_ARGS__}[pick(TN_COUNT_OF(((const char *[]){__VA_ARGS__})))])

static void gather(tn_document *document, const tn_resolved *view, int depth)
{
    if (!view || view_count == MOST_VIEWS || depth > 8)
        return;
    views[view_count++] = view;
    for (int i = 0; i < view->child_count; i++)
        gather(document, tn_view_child(document, view, i), depth + 1);
}

static tn_element *gather_all(tn_document *document, bool with_types)
{
    int count;
    view_count = 0;
    tn_element *screen = tn_document_screens(document, &count)[0];
    tn_element *const *roots = tn_document_objects(document, screen, &count);
    for (int pass = 0; pass <= with_types; pass++, roots = tn_document_types(document, &count))
        for (int i = 0; i < count; i++)
            gather(document, tn_document_view(document, &(tn_subject){.root = roots[i]}), 0);
    return screen;
}

static void edit_a_value(tn_document *document, const tn_resolved *view, int part)
{
    const char *class_name = part < 0 ? "" : view->parts[part].class_name,
               *value = PICK("1", "2.5", "7"),
               *member = !*class_name ? PICK("position", "position.x", "scale", "scale.y")
                         : !strcmp(class_name, "Health") ? "max"
                         : !strcmp(class_name, "Light")  ? "range"
                                                         : PICK("scale", "offset.z");
    int deed = pick(5);
    if (deed == 0)
        tn_document_revert(document, &view->subject, part, member);
    else if (deed == 1)
        tn_document_apply(document, &view->subject, part, member);
    else
        tn_document_set(document, &view->subject, part, member,
                        strcmp(member, "position") ? value : PICK("0 0 0", "4, 5, 6"));
}

static void edit(tn_document *document)
{
    tn_spot spot = {.screen = gather_all(document, true)};
    const tn_resolved *view = views[pick(view_count)];
    tn_subject subject = view->subject;
    if (pick(2))
        spot.parent = views[pick(view_count)]->subject;
    int part = pick(view->part_count + 1) - 1;
    switch (pick(16)) {
    case 0:
        tn_document_add_object(document, &spot, PICK(NULL, "a", "n&m"), PICK(NULL, "lamp", "cart"),
                               NULL);
        break;
    case 1:
        tn_document_add_component(document, &subject, pick(4) ? -1 : part,
                                  PICK("Health", "Light", "Visual"));
        break;
    case 2: tn_document_remove_component(document, &subject, part); break;
    case 3:
        if (view->parent || !tn_element_is_type(subject.root))
            tn_document_delete(document, &subject);
        break;
    case 4: tn_document_duplicate(document, &subject, NULL); break;
    case 5: tn_document_reparent(document, &subject, &spot); break;
    case 6: tn_document_rename(document, &subject, PICK("", "x", "wheel", "é")); break;
    case 7: tn_document_make_type(document, &subject, PICK("t1", "t2", "t3")); break;
    case 8: pick(2) ? tn_document_undo(document) : tn_document_redo(document); break;
    default: edit_a_value(document, view, part);
    }
}

// The world must also agree with what the view says of it.
static void describe_field(const desk *d, tn_world *world, const tn_resolved *view, int part,
                           tn_ref ref, const tn_field *field, tn_text *out)
{
    tn_value live = tn_get_field(world, ref, field->name), viewed = live;
    tn_text text = {0};
    tn_view_value(d->document, view, part, field->name, &text);
    assert_true(
        tn_value_parse(&(tn_value_home){0}, field, TN_WHOLE, tn_text_get(&text), &viewed.as, NULL));
    assert_memory_equal(&live.as, &viewed.as, tn_kind_size(field->kind));
    tn_text_printf(out, " %s=%s", field->name, tn_text_get(&text));
    tn_text_free(&text);
}

static void describe(const desk *d, tn_text *out)
{
    tn_world *world = desk_world(d);
    gather_all(d->document, false);
    assert_int_equal(tn_object_count(world), view_count);
    for (int i = 0; i < view_count; i++) {
        const tn_resolved *view = views[i];
        tn_object object = tn_document_live(d->document, world, &view->subject);
        tn_subject back;
        assert_true(tn_document_subject_of(d->document, world, object, &back) &&
                    tn_same_subject(&back, &view->subject));
        tn_vec3 at = tn_world_position(world, object), scale = tn_scale(world, object);
        tn_subject_path(d->document, &back, out);
        tn_text_printf(out, " %g %g %g, %g %g %g\n", at.x, at.y, at.z, scale.x, scale.y, scale.z);
        tn_ref refs[64];
        assert_int_equal(tn_list_components(world, object, NULL, refs, 64), view->part_count);
        for (int part = 0; part < view->part_count; part++) {
            const tn_type_info *info = view->parts[part].info;
            assert_ptr_equal(tn_component_type(world, refs[part]), info);
            for (const tn_field *field = info->fields; field < info->fields + info->field_count;
                 field++)
                if (field->storage == TN_SAVED && !field->places_object && !field->initial_from &&
                    (field->kind == TN_KIND_FLOAT || field->kind == TN_KIND_VEC3))
                    describe_field(d, world, view, part, refs[part], field, out);
        }
    }
}

static void compare_with_a_fresh_load(const desk *d)
{
    assert_true(tn_document_save(d->document));
    desk fresh = desk_open_folder(d->folder);
    tn_text live = {0}, loaded = {0};
    describe(d, &live);
    describe(&fresh, &loaded);
    assert_string_equal(tn_text_get(&live), tn_text_get(&loaded));
    tn_text_free(&live);
    tn_text_free(&loaded);
    desk_close(&fresh);
}

TEST(after_any_edits_the_world_is_a_fresh_load_and_undoing_them_gives_the_first_bytes)
{
    const char *seeds = getenv("TENON_SEEDS");
    int compared = 0, last_seed = seeds ? (int)strtol(seeds, NULL, 10) : 8;
    for (int seed = 1; seed <= last_seed; seed++) {
        generator = (uint64_t)seed;
        const char *folder = test_folder();
        for (size_t i = 0; i < TN_COUNT_OF(files); i++)
            test_write(folder, files[i][0], files[i][1]);
        desk d = desk_open_folder(folder);
        for (int i = 0; i < EDITS; i++) {
            edit(d.document);
            while (!tn_document_is_sound(d.document) && pick(4))
                assert_true(tn_document_undo(d.document));
            gather_all(d.document, false);
            if (tn_document_is_sound(d.document) && view_count < MOST_VIEWS && !pick(4)) {
                compare_with_a_fresh_load(&d);
                compared++;
            }
        }
        while (tn_document_undo(d.document))
            continue;
        compare_with_a_fresh_load(&d);
        for (size_t i = 0; i < TN_COUNT_OF(files); i++)
            assert_string_equal(test_read(test_path(folder, files[i][0]), NULL), files[i][1]);
        desk_close(&d);
    }
    assert_true(compared > last_seed * 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            after_any_edits_the_world_is_a_fresh_load_and_undoing_them_gives_the_first_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Random games take random edits. A world that no tick has touched must then be the one that a
// fresh load of the same text gives, and a text that does not load must change nothing.
#include "scene/reloads.h"

#include "base/alloc.h"

#include <tenon/screen.h>

#include <stdlib.h>

enum { GAMES = 40, EDITS = 25, TYPES = 4, OBJECTS = 7, CHOICES = 24 };

// A game is a table of numbers, each of which chooses something in one type or object.
typedef struct design {
    uint8_t choices[TYPES + OBJECTS][2][CHOICES]; // Its own, and its children's.
    int order[OBJECTS];
} design;

static uint64_t chance;

static uint32_t below(uint32_t limit)
{
    chance = chance * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(chance >> 33) % limit;
}

#define PICK(choice, ...)   \
    ((const char *const[]){ \
        __VA_ARGS__})[(choice) % TN_COUNT_OF(((const char *const[]){__VA_ARGS__}))]

static void write_placement(tn_text *xml, const uint8_t *c)
{
    tn_text_printf(xml, "%s%s%s%s", PICK(c[0], "", " position='1 2 3'", " position.y='5'"),
                   PICK(c[1], "", "", " scale='2'", " rotation='0 90 0'"),
                   PICK(c[2], "", "", "", " tags='a b'"),
                   PICK(c[3], "", "", "", "", " enabled='no'", " enabled='yes'"));
}

static void write_components(tn_text *xml, const uint8_t *c, bool is_child)
{
    tn_text_printf(
        xml, "%s%s%s%s%s%s", PICK(c[4], "", "", "", "\n"),
        PICK(c[5], "", "", "<Look/>", "<Look scale='3'/>", "<Look scale.x='4' shape='sphere'/>",
             "<Look label='a' color='red'/>", "<Look position='0 0 9' model='a.bin'/>"),
        PICK(c[6], "", "<Health/>", "<Health max='5'/>", "<Health max='9'/>",
             "<Health current='3'/>"),
        PICK(c[7], "", "", "", "", "", "<Timer on='1'/><Timer off='2'/>",
             "<Timer name='n' enabled='no'><Look label='in'/></Timer>",
             "<Timer name='n'><Timer/></Timer>"),
        c[6] % 5 ? PICK(c[8], "", "", "", "<AI speed='2'/>", "<AI target='hub'/>",
                        "<AI friends='hub; hub'/>")
                 : "",
        is_child ? PICK(c[9], "", "", "", "", "", "", "<Rider/>")
                 : PICK(c[9] < 10 ? c[9] : 3, "<Look remove='true'/>", "<Look/><Look label='z'/>",
                        "<object name='c1' remove='true'/>", ""));
}

static void write_object(tn_text *xml, const design *d, int row)
{
    const uint8_t *c = d->choices[row][0];
    const char *tag = row < TYPES ? "type" : "object";
    uint32_t bases = (uint32_t)TN_MIN(row, TYPES);
    tn_text_printf(xml, "<%s", tag);
    if (row < TYPES || c[10] % 3)
        tn_text_printf(xml, " name='%s%d'", row < TYPES ? "t" : c[10] % 3 == 1 ? "o" : "p", row);
    if (bases && c[11] % 4 == 1)
        tn_text_printf(xml, " extends='t%u t%u'", c[12] % bases, c[13] % bases);
    else if (bases && c[11] % 4)
        tn_text_printf(xml, " extends='t%u'", c[12] % bases);
    write_placement(xml, c);
    tn_text_add(xml, ">");
    write_components(xml, c, false);
    for (int i = 0; i < 2; i++) {
        if (c[14 + i] % 3)
            continue;
        const uint8_t *child = d->choices[row][1] + i * 12;
        tn_text_printf(xml, "<object%s",
                       i ^ (c[16] % 2) ? PICK(child[10], " name='c1'", " name='c1'", "")
                                       : PICK(child[10], " name='c2'", " name='hub'", ""));
        if (bases && child[11] % 4 == 0)
            tn_text_add(xml, " extends='t0'");
        write_placement(xml, child);
        tn_text_add(xml, ">");
        write_components(xml, child, true);
        tn_text_add(xml, "</object>");
    }
    tn_text_printf(xml, "</%s>\n", tag);
}

static void write_game(tn_text *xml, const design *d)
{
    tn_text_clear(xml);
    tn_text_add(xml, "<game>\n");
    for (int i = 0; i < TYPES; i++)
        write_object(xml, d, i);
    tn_text_add(xml, "<screen name='main'><object name='hub'><Timer makes='t3'/></object>\n");
    for (int i = 0; i < OBJECTS; i++)
        if (d->choices[TYPES + d->order[i]][0][17] % 4)
            write_object(xml, d, TYPES + d->order[i]);
    tn_text_add(xml, "</screen></game>");
}

static void mutate(design *d)
{
    do {
        uint32_t a = below(OBJECTS), b = below(OBJECTS);
        int other = d->order[a];
        if (below(15) == 0)
            d->order[a] = d->order[b], d->order[b] = other;
        else
            d->choices[below(TYPES + OBJECTS)][below(4) == 0][below(CHOICES - 6)] =
                (uint8_t)below(256);
    } while (below(3) == 0);
}

static void add_path(tn_text *text, tn_object object)
{
    tn_text_printf(text, " %llx", (unsigned long long)tn_object_key(the.world, object));
}

// What the fixture's dump leaves out: keys, and what references and needs lead to.
static void describe(tn_text *text, tn_object object)
{
    tn_ref refs[64];
    add_path(text, object);
    for (int i = 0, count = tn_list_components(the.world, object, NULL, refs, 64); i < count; i++) {
        const tn_type *type = tn_component_type(the.world, refs[i])->type;
        assert_true(tn_is_attached(the.world, refs[i]));
        const AI *ai = type == TN_TYPE(AI) ? tn_deref(the.world, refs[i], AI) : NULL;
        if (ai) {
            add_path(text, ai->target);
            assert_non_null(tn_deref(the.world, ai->health, Health));
        } else if (type == TN_TYPE(Rider)) {
            tn_ref mount = tn_deref(the.world, refs[i], Rider)->mount;
            assert_non_null(tn_deref(the.world, mount, Health));
            add_path(text, mount.object);
        }
    }
    for (tn_object child = tn_first_child(the.world, object); !TN_IS_NULL(child);
         child = tn_next_sibling(the.world, child))
        describe(text, child);
}

static int by_key(const void *left, const void *right)
{
    uint64_t a = tn_object_key(the.world, *(const tn_object *)left),
             b = tn_object_key(the.world, *(const tn_object *)right);
    return (a > b) - (a < b);
}

// Objects with no parent are in the order of their slots, which is history, so they are sorted.
static void describe_world(tn_text *text)
{
    tn_object roots[OBJECTS + TYPES + 1];
    size_t count = 0;
    for (tn_object at = tn_first_child(the.world, TN_NO_OBJECT); !TN_IS_NULL(at);
         at = tn_next_sibling(the.world, at)) {
        assert_true(count < TN_COUNT_OF(roots));
        roots[count++] = at;
    }
    qsort(roots, count, sizeof *roots, by_key);
    tn_text_clear(text);
    for (size_t i = 0; i < count; i++) {
        dump_object(text, the.world, roots[i]);
        describe(text, roots[i]);
    }
}

// The screen's spawner makes the checker look at the type that is spawned.
static bool play_fresh(const tn_text *xml)
{
    if (!load(tn_text_get(xml)))
        return false;
    start();
    tn_spawn_type(the.world, "t3", NULL);
    return tn_world_apply(the.world);
}

typedef struct step {
    tn_text xml, world; // The world is empty if the text does not load.
} step;

static void walk(step *steps)
{
    design d;
    do {
        for (size_t i = 0; i < sizeof d.choices; i++)
            ((uint8_t *)d.choices)[i] = (uint8_t)below(256);
        for (int i = 0; i < OBJECTS; i++)
            d.order[i] = i;
        write_game(&steps[0].xml, &d);
    } while (!play_fresh(&steps[0].xml));
    describe_world(&steps[0].world);
    for (int i = 1; i <= EDITS; i++) {
        design next = d;
        do {
            mutate(&next);
            write_game(&steps[i].xml, &next);
        } while (strcmp(steps[i].xml.bytes, steps[i - 1].xml.bytes) == 0 && below(8));
        // A slip of the finger.
        bool slips = below(8) == 0;
        if (slips)
            steps[i].xml.bytes[below((uint32_t)steps[i].xml.length)] = "x<'/ "[below(5)];
        // Under another name the screen would be closed.
        if (!strstr(steps[i].xml.bytes, "'main'"))
            write_game(&steps[i].xml, &next);
        tn_text_clear(&steps[i].world);
        if (play_fresh(&steps[i].xml)) {
            describe_world(&steps[i].world);
            d = slips ? d : next;
        }
    }
}

// Half of the time as a span, as an editor would.
static tn_reload_result reload_to(const tn_text *from, const tn_text *to)
{
    tn_file_change change = {TN_CHANGED_BYTES, "game.xml", to->bytes, .size = to->length};
    if (below(2)) {
        size_t start = 0, end = 0, shorter = TN_MIN(from->length, to->length);
        while (start < shorter && from->bytes[start] == to->bytes[start])
            start++;
        while (start + end < shorter &&
               from->bytes[from->length - end - 1] == to->bytes[to->length - end - 1])
            end++;
        change = (tn_file_change){TN_CHANGED_SPAN,          "game.xml", to->bytes + start,
                                  to->length - start - end, start,      from->length - start - end};
    }
    tn_diagnostics_clear(reload_faults());
    return tn_scene_reload(the.scene, &(tn_reload_def){&change, 1, .diagnostics = reload_faults()});
}

TEST(a_reloaded_world_that_play_has_not_touched_equals_a_fresh_load)
{
    step steps[EDITS + 1] = {0};
    tn_text found = {0};
    int ways[TN_RELOAD_WHOLE + 1] = {0};
    file("a.bin", "a");
    for (int seed = 0; seed < GAMES; seed++) {
        chance = (uint64_t)seed;
        walk(steps);
        assert_true(play_fresh(&steps[0].xml));
        const step *good = steps;
        for (const step *next = steps + 1; next <= steps + EDITS; next++) {
            tn_reload_result result = reload_to(&good->xml, &next->xml);
            const step *expected = next->world.length ? next : good;
            ways[result]++;
            describe_world(&found);
            if (!result != !next->world.length || strcmp(found.bytes, expected->world.bytes) != 0) {
                tn_diagnostics_print(reload_faults(), stderr);
                fprintf(stderr, "%s\n\nbecame\n\n%s\n\nand gave\n\n%s\n\nnot\n\n%s\n",
                        good->xml.bytes, next->xml.bytes, found.bytes, expected->world.bytes);
                fail_msg("seed %d, edit %d, result %d", seed, (int)(next - steps), result);
            }
            assert_no_errors(the.errors);
            good = expected;
            tn_text_clear(&found);
            tn_scene_text(the.scene, "game.xml", &found);
            assert_string_equal(found.bytes, good->xml.bytes);
        }
    }
    for (size_t i = 0; i < TN_COUNT_OF(ways); i++)
        assert_int_in_range(ways[i], GAMES / 4, GAMES * EDITS);
    for (int i = 0; i <= EDITS; i++) {
        tn_text_free(&steps[i].xml);
        tn_text_free(&steps[i].world);
    }
    tn_text_free(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_reloaded_world_that_play_has_not_touched_equals_a_fresh_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

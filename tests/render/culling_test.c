// Many things that come, go, move and rest, checked against where their objects are.
#include "studio.h"

// Each thing has a cell of the picture, of 4 by 4 pixels, or waits far outside it.
enum { ACROSS = WIDTH / 4, COUNT = ACROSS * (HEIGHT / 4) };

typedef struct thing {
    tn_object object;
    tn_drawable_id id;
    bool in_view;
} thing;

static tn_vec3 place_of(int i, bool in_view)
{
    int cell = i * 7 % COUNT, column = cell % ACROSS, row = cell / ACROSS;
    return (tn_vec3){(float)(column * 4 + 2) - WIDTH / 2.f, (float)(row * 4 + 2) - HEIGHT / 2.f,
                     in_view ? 0 : 500};
}

static void add(studio *s, thing *self, int i)
{
    tn_object_def place = tn_default_object_def();
    place.position = place_of(i, self->in_view);
    place.scale.x = i % 500 == 499 ? -1 : 1;
    tn_drawable_def def =
        studio_shape(i % 300 == 299 ? TN_PRIMITIVE_CYLINDER : TN_PRIMITIVE_BOX, (tn_vec3){0, 0, 0},
                     (tn_vec3){3, 3, 3}, (tn_color){1, (float)(i % 256) / 255, 0, 1});
    def.object = self->object = tn_create(s->world, &place);
    def.unlit = true;
    self->id = studio_add(s, def);
}

STUDIO_TEST(exactly_what_is_in_view_is_drawn_where_its_object_is)
{
    static thing things[COUNT];
    tn_lens lens = {.far = 20, .orthographic = true, .height = HEIGHT};
    tn_camera_set(s->world, &s->camera, &(tn_camera_def){.lens = lens, .floats = true});
    tn_camera_place(s->world, s->camera, (tn_vec3){0, 0, 10}, TN_QUAT_IDENTITY, true);
    for (int i = 0; i < COUNT; i++) {
        things[i].in_view = i < COUNT / 2;
        add(s, &things[i], i);
    }
    studio_shoot(s);
    for (int frame = 0; frame < 90; frame++) {
        // Now and then all move at once. The long calm after that has the tree built anew.
        for (int change = 0; change < (frame % 45 == 5 ? COUNT : 6); change++) {
            int i = frame % 45 == 5 ? change : (int)(tn_random_bits(s->world) % COUNT);
            thing *self = &things[i];
            self->in_view = !self->in_view;
            if (change == 0) {
                tn_drawable_remove(s->world, self->id);
                tn_destroy(s->world, self->object);
                add(s, self, i);
            } else {
                tn_set_position(s->world, self->object, place_of(i, self->in_view));
            }
        }
        for (int tick = 0; tick <= frame % 2; tick++)
            studio_tick(s);
        uint32_t drawn = studio_shoot(s).instances;
        for (int i = 0; i < COUNT; i++) {
            drawn -= things[i].in_view;
            assert_color(studio_seen(s, place_of(i, true)),
                         things[i].in_view ? 0xff0000 | (uint32_t)(i % 256) << 8 : 0, 0);
        }
        assert_int_equal(drawn, 0);
    }
}

STUDIO_TEST(every_drawable_of_an_object_turns_with_it_between_ticks)
{
    tn_object hub = tn_create(s->world, NULL);
    tn_drawable_id ids[3];
    for (int i = 0; i < 3; i++) {
        tn_drawable_def def = studio_shape(TN_PRIMITIVE_BOX, (tn_vec3){(float)i + 2, 0, 0},
                                           (tn_vec3){0.5f, 0.5f, 0.5f}, (tn_color){1, 0, 0, 1});
        def.object = hub;
        def.unlit = true;
        ids[i] = studio_add(s, def);
    }
    studio_look(s, (tn_vec3){0, 0, 10}, (tn_vec3){0, 0, 0});
    studio_tick(s);
    studio_shoot(s);
    tn_drawable_remove(s->world, ids[1]);
    tn_rotate(s->world, hub, tn_quat_from_axis((tn_vec3){0, 0, 1}, 90));
    studio_tick(s);
    studio_shoot_at(s, 0.5f);
    for (int i = 0; i < 3; i++) {
        float along = ((float)i + 2) * sqrtf(0.5f);
        assert_color(studio_seen(s, (tn_vec3){along, along, 0}), i == 1 ? 0 : 0xff0000, 0);
    }
}

STUDIO_TEST(four_players_each_have_a_quarter_with_its_own_view)
{
    for (int player = 1; player <= 4; player++) {
        tn_camera_id id = {0};
        tn_camera_set(
            s->world, &id,
            &(tn_camera_def){.lens = tn_default_lens(), .player = player, .floats = true});
        tn_vec3 place = {100.f * (float)player, 0, 0};
        tn_camera_place(s->world, id, (tn_vec3){place.x, 0, 5}, TN_QUAT_IDENTITY, true);
        tn_drawable_def def = studio_shape(TN_PRIMITIVE_BOX, place, (tn_vec3){1, 1, 1},
                                           (tn_color){0, 0, (float)player / 5, 1});
        def.unlit = true;
        studio_add(s, def);
    }
    studio_shoot(s);
    for (int i = 0; i < 4; i++)
        assert_color(studio_pixel(s, WIDTH * (1 + i % 2 * 2) / 4, HEIGHT * (1 + i / 2 * 2) / 4),
                     (uint32_t)(i + 1) * 51, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        studio_test(exactly_what_is_in_view_is_drawn_where_its_object_is),
        studio_test(every_drawable_of_an_object_turns_with_it_between_ticks),
        studio_test(four_players_each_have_a_quarter_with_its_own_view),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}

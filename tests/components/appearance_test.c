// Every field of a stock component that draws must change the picture. A field that is added to
// such a component has to be listed here.
#include "picture.h"
#include "support/gltf.h"
#include "support/test.h"

#include "base/alloc.h"
#include "base/text.h"

#include <tenon/content.h>

// The component is "it.CLASS". `changes` are FIELD=VALUE between semicolons, each tried alone.
// `elsewhere` names the fields that show in another sheet or in no still picture, between spaces.
typedef struct sheet {
    const char *class, *attributes;
    const char *screen; // With %s for the component's element.
    const char *changes, *elsewhere;
} sheet;

#define IT "<object name='it'>%s</object>"
#define FROM_ABOVE "<object position='0 4 6' rotation='-25 0 0'><Camera/></object>"
#define FROM_FRONT "<object position='0 0 5'><Camera orthographic='true' height='4'/></object>"
#define FLOOR "<object position='0 -0.6 0'><Visual shape='plane' scale='40'/></object>"
#define BALL "<object><Visual shape='sphere'/></object>"
#define SQUARE "<object><Sprite color='green' size='0.6'/></object>"

#define PLACED "anchor=top_right; stretch=horizontal; size=500 300; offset=40 40; margin=90; "
#define TEXT "font=bold.ttf; font_size=80; "
#define LABEL PLACED TEXT "bold=true; color=red; shadow=red; align=left; "
#define BAR PLACED "color=red; track_color=red; "
#define IN_SPLIT_PICTURES "player_view"

static const sheet sheets[] = {
    {"Visual", "texture='quarters.png'", FROM_ABOVE FLOOR IT,
     "model=tile.gltf; shape=cone; color=red; texture=hill.png; tiling=3; offset=1 0 0; "
     "rotation=0 30 0; scale=2; visible=false; unlit=true; shadow=false; emissive=red; metallic=1; "
     "roughness=0.1",
     "position"},
    {"Camera", "", FLOOR BALL "<object name='it' position='0 1 4'>%s</object>",
     "fov=30; near=4; far=4; orthographic=true; min_aspect=3",
     "height pixels_per_unit priority player"},
    {"Camera", "orthographic='true'", BALL "<object name='it' position='0 0 4'>%s</object>",
     "height=3; pixels_per_unit=7; min_aspect=3", NULL},
    {"Light", "", FROM_ABOVE FLOOR BALL IT,
     "kind=point; color=red; intensity=0.3; direction=1 -1 0; shadow_distance=0; shadow_light=0.7",
     "range angle flicker"},
    {"Light", "kind='spot' direction='0 -1 0'",
     FROM_ABOVE FLOOR "<object name='it' position='0 3 0'>%s</object>",
     "color=red; intensity=0.3; direction=1 -1 0; range=5; angle=90; flicker=1", NULL},
    {"Sky", "haze='20'", FROM_ABOVE FLOOR BALL IT,
     "zenith=red; horizon=red; ground=red; ambient=0.2; ambient_color=red; haze=5; haze_start=10; "
     "haze_color=red; texture=quarters.png; tone=filmic; ambient_occlusion=2",
     "glow"},
    {"Terrain", "heightmap='hill.png' size='8 3 8' texture='quarters.png' cliff_color='gray'",
     FROM_ABOVE FLOOR IT,
     "heightmap=quarters.png; size=5 1 5; color=red; texture=hill.png; tile=1; cliff_color=red; "
     "cliff_slope=60; shadow=false; faceted=true",
     ""},
    {"TerrainTexture",
     "texture='quarters.png' splat='quarters.png' detail='hill.png' min_height='0.3' min_slope='10'",
     FROM_ABOVE "<object name='it'><Terrain heightmap='hill.png' size='8 3 8'/>%s</object>",
     "texture=hill.png; tile=1; color=red; min_height=1.5; max_height=1; height_blend=3; "
     "min_slope=40; max_slope=25; slope_blend=50; splat=hill.png; channel=green; "
     "color_map=quarters.png; detail=quarters.png; detail_tile=7",
     ""},
    {"Particles", "prewarm='true' size='0.4' end_size='0.6' shape='square'", FROM_FRONT SQUARE IT,
     "lifetime=2; area=2; spread=90; speed=2; acceleration=2 0 0; drag=3; turbulence=1; size=1; "
     "end_size=0; spin=90; stretch=0.5; variation=1; color=red; colors=red; fade_in=0.5; "
     "fade_out=0; glow=1; lit=true; shape=hexagon; texture=quarters.png; layer=1",
     "rate burst emitting prewarm local offset direction"},
    {"Particles", "prewarm='true' size='0.4' end_size='0.6' shape='square' layer='1'",
     FROM_FRONT SQUARE IT,
     "spin=90; stretch=0.5; color=red; glow=1; shape=soft; texture=quarters.png; layer=-1", NULL},
    {"Sprite", "texture='quarters.png' color='#ffffffc0'", FROM_FRONT IT SQUARE,
     "texture=hill.png; color=red; size=2; pixels_per_unit=1; pivot=0 0; offset=1 0; layer=1; "
     "sort_by_y=true",
     "flip_x flip_y smooth blend columns rows frame fps first_frame last_frame loop playing"},
    {"Sprite", "texture='quarters.png' color='#ffffffc0'", FROM_FRONT IT,
     "flip_x=true; flip_y=true; smooth=true; blend=additive; columns=2; rows=2", NULL},
    {"TileMap", "file='map.tmx'", FROM_FRONT IT SQUARE,
     "pixels_per_unit=1; pivot=0 0; color=red; smooth=true; layer=1; foreground=ground",
     "file collides solid friction spawns"},
    {"Label", "text='Tenon&#10;is' font_size='60' anchor='top_left'", IT, LABEL "text=Other", ""},
    {"Readout", "format='Tenon&#10;is' font_size='60' anchor='top_left'", IT, LABEL "format=Other",
     "text"},
    {"Button", "text='Tenon' anchor='top_left' focusable='false'", IT,
     PLACED TEXT "text=Other; radius=30; color=red; text_color=red; locked=true",
     "focus_color focus_text_color shortcut focusable focused"},
    {"Button", "text='Tenon'", IT, "focus_color=red; focus_text_color=red", NULL},
    {"ProgressBar", "value='0.5' anchor='top_left'", IT, BAR "value=0.8", "shows_loading"},
    {"Gauge", "shows='it.position.x' empty='-1' full='1' anchor='top_left'",
     "<object name='it' position='0 0.5 0'>%s</object>",
     BAR "shows=it.position.y; empty=-5; full=5; full_from=it.position.y", "value shows_loading"},
    {"Panel", "anchor='top_left'",
     "<object name='it'>%s<Label text='One'/><Label text='Two'/></object>",
     PLACED "layout=row; padding=60; gap=60; color=red; radius=50; border=12; border_color=red; "
            "texture=quarters.png",
     ""},
    {"Dialogue", "speaker='Door' text='Who is there?' speed='0'", IT,
     "speaker=Gate; " TEXT "color=red; text_color=red; speaker_color=red",
     "text speed pause action"},
};

static stage *furnish(void)
{
    stage *s = stage_open_drawn();
    s->def.width = 256, s->def.height = 144;
    static const uint8_t quarters[] = {255, 0, 0,   255, 0,   255, 0, 255,
                                       0,   0, 255, 255, 255, 255, 0, 255};
    uint8_t hill[9][9][4];
    for (int y = 0; y < 9; y++)
        for (int x = 0; x < 9; x++)
            memset(hill[y][x], 255 / (1 + ((x - 4) * (x - 4) + (y - 4) * (y - 4)) / 2), 4);
    assert_true(
        tn_image_save(&(tn_image){2, 2, 8, false, quarters}, stage_path(s, "quarters.png"), NULL));
    assert_true(tn_image_save(&(tn_image){9, 9, 8, false, hill}, stage_path(s, "hill.png"), NULL));
    gltf_write_tile(s->folder);
    stage_copy(s, "bold.ttf", TEST_BOLD_FONT);
    stage_write_text(
        s, "map.tmx",
        "<map width='1' height='1' tilewidth='2' tileheight='2'>"
        "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='quarters.png'/></tileset>"
        "<layer name='ground' width='1' height='1'><data encoding='csv'>1</data></layer></map>");
    return s;
}

// Particles would move on in a tick, and need none.
static uint32_t picture_with(stage *s, const char *address, const char *value)
{
    stage_set(s, address, value);
    stage_tick(s, strstr(address, "Particles") ? 0 : 2);
    return picture_hash(s);
}

static void start(stage *s, const sheet *self)
{
    const char *hole = strstr(self->screen, "%s");
    tn_text xml = {0};
    tn_text_printf(&xml, "%.*s<%s %s/>%s", (int)(hole - self->screen), self->screen, self->class,
                   self->attributes, hole + 2);
    stage_start(s, tn_text_get(&xml));
    tn_text_free(&xml);
    stage_tick(s, 2);
}

TEST(each_field_changes_the_picture_and_changes_it_back)
{
    stage *s = furnish();
    for (const sheet *self = sheets; self < sheets + TN_COUNT_OF(sheets); self++) {
        start(s, self);
        uint32_t plain = picture_hash(s);
        char field[32], value[32], address[80];
        int used = 0;
        const char *at = self->changes;
        for (; sscanf(at, " %31[a-z_]=%31[^;]%n", field, value, &used) == 2;
             at += used + (at[used] == ';')) {
            snprintf(address, sizeof address, "it.%s.%s", self->class, field);
            const char *former = stage_text(s, address);
            if (picture_with(s, address, value) == plain)
                fail_msg("%s=%s does not show", address, value);
            if (picture_with(s, address, former) != plain)
                fail_msg("%s=%s still shows when it is undone", address, value);
        }
        assert_int_equal(at[strspn(at, " ")], 0);
    }
    stage_close(s);
}

static bool mentions(const char *text, const char *word, const char *followers)
{
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || at[-1] == ' ') && strchr(followers, at[strlen(word)]))
            return true;
    return false;
}

TEST(no_field_is_left_out)
{
    stage *s = stage_play("");
    for (const sheet *self = sheets; self < sheets + TN_COUNT_OF(sheets); self++) {
        const tn_type_info *info = tn_registry_find(tn_engine_registry(s->engine), self->class);
        for (int i = 0; self->elsewhere && i < info->field_count; i++) {
            const tn_field *field = &info->fields[i];
            if (field->storage == TN_SAVED && !mentions(self->changes, field->name, "=") &&
                !mentions(self->elsewhere, field->name, " ") &&
                !mentions(IN_SPLIT_PICTURES, field->name, " "))
                fail_msg("no sheet tries %s.%s", self->class, field->name);
        }
    }
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_changes_the_picture_and_changes_it_back),
        cmocka_unit_test(no_field_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

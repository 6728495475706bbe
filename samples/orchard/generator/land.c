#include "art.h"

#include <math.h>

// Tiles, by their place on a sheet that is eight wide. A tree is 3 by 3, and a pond 3 by 2.
enum {
    SHEET = 8,
    GRASS = 0,
    FLOWERS = 4,
    FOREST_FLOOR = 7,
    HEDGE = 8,
    THICKET = 10,
    TREE = 16,
    POND = 19,
    RIPPLED_POND = 35
};
enum { COLUMNS = 32, ROWS = 21, LAWN_LEFT = 8, LAWN_TOP = 6, LAWN_COLUMNS = 16, LAWN_ROWS = 9 };

static const uint32_t leaves[] = {0x1f4a30ff, 0x2e6b3aff, 0x428c42ff, 0x63b04eff, 0x93d466ff};
static const uint32_t dark_leaves[] = {0x142c24ff, 0x1c3f2eff, 0x255234ff, 0x30663bff, 0x3f7c44ff};

static int left_of(int tile)
{
    return tile % SHEET * CELL;
}

static int top_of(int tile)
{
    return tile / SHEET * CELL;
}

static void draw_ground(canvas *c)
{
    for (int tile = 0; tile < SHEET; tile++) {
        int left = left_of(tile);
        for (int i = 0; i < CELL * CELL; i++)
            dot(c, left + i % CELL, i / CELL, tile == FOREST_FLOOR ? 0x1c3a2cff : 0x7cbe54ff);
        for (int tuft = 0; tile != FOREST_FLOOR && tuft < tile % 4; tuft++) {
            int x = left + 1 + (int)(chance(1, tile, tuft) * 11), y = 2 + tuft * 5;
            uint32_t color = (tuft + tile) % 2 ? 0x69ab4aff : 0x92d062ff;
            const int blades[][2] = {{0, 0}, {1, 1}, {2, -1}, {2, 0}, {3, 1}};
            for (int i = 0; i < 5; i++)
                dot(c, x + blades[i][0], y + blades[i][1], color);
        }
    }
    const uint32_t petals[] = {0xfffdf0ff, 0xffb8d0ff, 0xb4d4ffff};
    for (int i = 0; i < 6; i++) {
        int x = left_of(FLOWERS + i / 2) + 3 + (i * 5) % 9, y = 3 + i % 2 * 7;
        dot(c, x, y + 2, leaves[2]);
        oval(c, x + 0.5, y + 0.5, 1.2, 1.2, petals[i / 2]);
        dot(c, x, y, 0xffc94dff);
    }
}

// A ball of leaves with an outline, lit from the upper left.
static void draw_clump(canvas *c, double x, double y, double radius, const uint32_t *shades)
{
    for (int row = (int)(y - radius); row <= y + radius; row++) {
        for (int column = (int)(x - radius); column <= x + radius; column++) {
            double dx = (column + 0.5 - x) / radius, dy = (row + 0.5 - y) / radius,
                   out = hypot(dx, dy);
            double light =
                2.7 - 0.7 * dx - 1.4 * dy + 1.1 * (chance(2, (column + row % 2) / 2, row) - 0.5);
            if (out < 1)
                dot(c, column, row,
                    shades[out > 1 - 1 / radius ? dy < -0.2 : (int)fmin(fmax(light, 1), 4)]);
        }
    }
}

static void draw_plants(canvas *c)
{
    for (int tile = HEDGE; tile < THICKET + 2; tile++) {
        const uint32_t *shades = tile < THICKET ? leaves : dark_leaves;
        draw_clump(c, left_of(tile) + 8, top_of(tile) + 8, 8, shades);
        if (tile % 2) {
            draw_clump(c, left_of(tile) + 5, top_of(tile) + 11, 5, shades);
            draw_clump(c, left_of(tile) + 11, top_of(tile) + 11, 5, shades);
        }
    }

    int top = top_of(TREE);
    oval(c, 24, top + 43, 14, 4.5, SHADOW);
    const uint32_t bark[] = {0x33201aff, 0x9a6a44ff, 0x80533aff, 0x80533aff,
                             0x80533aff, 0x5a3826ff, 0x5a3826ff, 0x33201aff};
    for (int y = 26; y < 45; y++)
        for (int x = -(y > 41); x < 8 + (y > 41); x++)
            dot(c, 20 + x, top + y, y == 44 || x < 0 || x > 7 ? bark[0] : bark[x]);
    const int clumps[][3] = {{24, 12, 12}, {13, 17, 10}, {35, 17, 10},
                             {17, 23, 9},  {31, 23, 9},  {24, 18, 9}};
    for (int i = 0; i < 6; i++)
        draw_clump(c, clumps[i][0], top + clumps[i][1], clumps[i][2], leaves);
    const int fruit[][2] = {{10, 17}, {22, 6}, {36, 14}, {16, 25}, {27, 19}, {33, 26}};
    for (int i = 0; i < 6; i++) {
        oval(c, fruit[i][0], top + fruit[i][1], 1.5, 1.5, 0xe8433aff);
        dot(c, fruit[i][0] - 1, top + fruit[i][1] - 1, 0xf09a8aff);
    }
}

static void draw_pond(canvas *c, int tile, int drift)
{
    int left = left_of(tile), top = top_of(tile);
    oval(c, left + 24, top + 16, 23.5, 15, 0x69ab4aff);
    oval(c, left + 24, top + 16, 22, 13.5, 0xd9c48aff);
    oval(c, left + 24, top + 16, 20, 11.5, 0x3577b0ff);
    oval(c, left + 24, top + 17, 19, 10.4, 0x4fa4d8ff);
    const int ripples[][2] = {{11, 14}, {22, 10}, {17, 21}, {27, 23}, {23, 16}};
    for (int i = 0; i < 5 * 4; i++)
        dot(c, left + ripples[i / 4][0] + i % 4 + (i / 4 % 2 ? drift : -drift),
            top + ripples[i / 4][1], 0xbfe8ffff);
    oval(c, left + 35, top + 15, 4, 2.6, leaves[3]);
    oval(c, left + 35.5, top + 13.5, 1.2, 1.2, 0xffb8d0ff);
}

// A cell holds a tile's place plus one, or 0.
typedef int layer[ROWS][COLUMNS];

static void put_block(layer cells, int x, int y, int tile, int rows)
{
    for (int i = 0; i < 3 * rows; i++)
        cells[LAWN_TOP + y + i / 3][LAWN_LEFT + x + i % 3] = 1 + tile + i / 3 * SHEET + i % 3;
}

static void add_layer(tn_text *xml, const char *name, layer cells)
{
    tn_text_printf(xml,
                   " <layer name=\"%s\" width=\"%d\" height=\"%d\">\n  <data encoding=\"csv\">",
                   name, COLUMNS, ROWS);
    for (int i = 0; i < ROWS * COLUMNS; i++)
        tn_text_printf(xml, "%s%s%d", i ? "," : "", i % COLUMNS ? "" : "\n",
                       cells[i / COLUMNS][i % COLUMNS]);
    tn_text_add(xml, "\n  </data>\n </layer>\n");
}

static void add_tile_set(tn_text *xml)
{
    tn_text_add(
        xml,
        " <tileset firstgid=\"1\" name=\"land\" tilewidth=\"16\" tileheight=\"16\" tilecount=\"48\" columns=\"8\">\n"
        "  <image source=\"land.png\" width=\"128\" height=\"96\"/>\n");
    for (int tile = HEDGE; tile < THICKET; tile++)
        tn_text_printf(
            xml,
            "  <tile id=\"%d\"><properties><property name=\"solid\" type=\"bool\" value=\"true\"/></properties></tile>\n",
            tile);
    for (int i = 0; i < 6; i++) {
        int part = i / 3 * SHEET + i % 3;
        tn_text_printf(
            xml,
            "  <tile id=\"%d\"><animation><frame tileid=\"%d\" duration=\"600\"/><frame tileid=\"%d\" duration=\"600\"/></animation></tile>\n",
            POND + part, POND + part, RIPPLED_POND + part);
    }
    tn_text_printf(
        xml,
        "  <tile id=\"%d\"><objectgroup><object x=\"3\" y=\"2\" width=\"10\" height=\"10\"><ellipse/></object></objectgroup></tile>\n </tileset>\n",
        TREE + 2 * SHEET + 1);
}

static void write_map(void)
{
    static layer ground, obstacles, crowns;
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            // How many cells this one lies outside the lawn.
            double out =
                fmax(fabs(x - LAWN_LEFT - (LAWN_COLUMNS - 1) / 2.0) - (LAWN_COLUMNS - 1) / 2.0,
                     fabs(y - LAWN_TOP - (LAWN_ROWS - 1) / 2.0) - (LAWN_ROWS - 1) / 2.0);
            double luck = chance(3, x, y);
            ground[y][x] = 1 + (out > 0                  ? FOREST_FLOOR
                                : chance(4, x, y) < 0.12 ? FLOWERS + (int)(luck * 3)
                                                         : GRASS + (int)(luck * 4));
            if (out > 0 && (out < 4 || chance(5, x, y) * 6 > out - 2))
                obstacles[y][x] = 1 + (out == 1 ? HEDGE : THICKET) + (luck < 0.5);
        }
    }
    const int trees[][2] = {{1, 0}, {12, 0}, {4, 5}};
    for (int i = 0; i < 3; i++) {
        put_block(crowns, trees[i][0], trees[i][1], TREE, 2);
        put_block(obstacles, trees[i][0], trees[i][1] + 2, TREE + 2 * SHEET, 1);
    }
    const int pond_x = 11, pond_y = 6;
    put_block(obstacles, pond_x, pond_y, POND, 2);

    tn_text xml = {0};
    tn_text_printf(
        &xml,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\" orientation=\"orthogonal\" width=\"%d\" height=\"%d\" tilewidth=\"16\" tileheight=\"16\">\n",
        COLUMNS, ROWS);
    add_tile_set(&xml);
    add_layer(&xml, "ground", ground);
    add_layer(&xml, "obstacles", obstacles);
    add_layer(&xml, "crowns", crowns);
    tn_text_printf(
        &xml,
        " <objectgroup name=\"things\">\n"
        "  <object id=\"1\" name=\"player\" type=\"hedgehog\" x=\"%d\" y=\"%d\"><point/></object>\n"
        "  <object id=\"2\" name=\"pond\" x=\"%d\" y=\"%d\" width=\"40\" height=\"20\">\n"
        "   <properties><property name=\"solid\" type=\"bool\" value=\"true\"/></properties>\n"
        "   <ellipse/>\n  </object>\n </objectgroup>\n</map>\n",
        COLUMNS * CELL / 2, ROWS * CELL / 2, (LAWN_LEFT + pond_x) * CELL + 4,
        (LAWN_TOP + pond_y) * CELL + 4);
    save_file("orchard.tmx", &xml);
}

void write_land(void)
{
    static canvas sheet = {.width = SHEET * CELL, .height = 6 * CELL};
    draw_ground(&sheet);
    draw_plants(&sheet);
    draw_pond(&sheet, POND, 0);
    draw_pond(&sheet, RIPPLED_POND, 1);
    save_picture("land.png", &sheet);
    write_map();
}

#include "art.h"

#include <math.h>
#include <string.h>

// Each letter of a drawing is a colour; any other character is transparent.
static uint32_t color_of(char letter)
{
    static const char letters[] = "odbhfckpwyYarRgG";
    static const uint32_t colors[] = {
        0x33201aff, 0x5a3826ff, 0x80533aff, 0xb0825aff, 0xf6dcb0ff, 0xdcb283ff,
        0x1c1420ff, 0xf09a8aff, 0xffffffff, 0xffd23eff, 0xe09a20ff, 0xd8f0ffd0,
        0xe8433aff, 0xa82a34ff, 0x9be05aff, 0x3d8a3aff,
    };
    const char *found = strchr(letters, letter);
    return found ? colors[found - letters] : 0;
}

static void stamp(canvas *c, int x, int y, const char *const *rows)
{
    for (int row = 0; rows[row]; row++)
        for (int column = 0; rows[row][column]; column++)
            if (color_of(rows[row][column]))
                dot(c, x + column, y + row, color_of(rows[row][column]));
}

// clang-format off
static const char *const hedgehog[] = {
    "    o o o       ",
    "  ooboboboo     ",
    " ohbhbbhbhboo   ",
    "  obbdhbbdbbho  ",
    "oohbdbbbdccddo  ",
    " obbhbdhdffffo  ",
    "ohbdbbbdffkfffo ",
    " obbdhbdffkffffk",
    "odbdbdbdfpfffffk",
    " odddddddcfffoo ",
    "  oocccccccoo   ",
    "    ooooooo     ",
    NULL,
};

static const char *const apple[] = {
    "     o gg ",
    "    oogG  ",
    " oooodooo ",
    "orrrrrrrro",
    "orwprrrrRo",
    "orprrrrrRo",
    "orrrrrrRRo",
    "oRrrrrRRRo",
    " oRRRRRRo ",
    "  oooooo  ",
    NULL,
};

static const char *const wasp[] = {
    "           k k",
    "   kkkkk  kkk ",
    "  kykyykkkyyyk",
    " kyykyykykyrrk",
    "kkYYkYYkYkyyyk",
    "  kYkYYkkkkkk ",
    "   kkkkk k k  ",
    NULL,
};

static const char *const wings[2][6] = {
    {" aa  a ", "awwa wa", "awwaawa", " aawaa ", "   aa  ", NULL},
    {"", "", "aaaa   ", "awwwaa ", " aaaaa ", NULL},
};
// clang-format on

static void draw_ball(canvas *c, int left, double turn)
{
    for (int y = 0; y < CELL; y++) {
        for (int x = 0; x < CELL; x++) {
            double radius = hypot(x - 7.5, y - 7.5), angle = atan2(y - 7.5, x - 7.5) - turn;
            double edge = 6.2 + 0.9 * sin(8 * angle), swirl = sin(2 * angle + radius * 0.9);
            if (radius < edge)
                dot(c, left + x, y,
                    color_of(radius > edge - 1.2 ? 'o'
                             : swirl > 0.6       ? 'h'
                             : swirl < -0.6      ? 'd'
                                                 : 'b'));
        }
    }
}

static void write_hedgehog(void)
{
    static canvas sheet = {.width = 8 * CELL, .height = CELL};
    for (int frame = 0; frame < 8; frame++) {
        int left = frame * CELL, stride = frame == 2 ? 1 : frame == 3 ? -1 : 0;
        oval(&sheet, left + 7.5, 14, 7, 2, SHADOW);
        if (frame >= 4) {
            draw_ball(&sheet, left, frame * M_PI / 4);
            continue;
        }
        const char *const foot[] = {"oo", "oo", NULL};
        stamp(&sheet, left + 4 - stride, 13, foot);
        stamp(&sheet, left + 9 + stride, 13, foot);
        stamp(&sheet, left, 1 + frame % 2, hedgehog);
    }
    save_picture("hedgehog.png", &sheet);
}

static void write_apple(void)
{
    static canvas sheet = {.width = 8 * CELL, .height = 2 * CELL},
                  icon = {.width = 48, .height = 48};
    const int heights[] = {19, 16, 10, 0, 3, 4, 2, 0};
    for (int frame = 0; frame < 8; frame++) {
        oval(&sheet, frame * CELL + 8, 29, 5.5 - heights[frame] / 6.0, 2, SHADOW);
        stamp(&sheet, frame * CELL + 3, 19 - heights[frame], apple);
    }
    save_picture("apple.png", &sheet);

    // Widgets filter their images, so the icon's pixels are made large here.
    for (int i = 0; i < 40 * 40; i++)
        dot(&icon, 4 + i % 40, 4 + i / 40, color_of(apple[i / 40 / 4][i % 40 / 4]));
    save_picture("icon.png", &icon);
}

static void write_wasp(void)
{
    static canvas sheet = {.width = 2 * CELL, .height = 20};
    for (int frame = 0; frame < 2; frame++) {
        oval(&sheet, frame * CELL + 8, 18, 4.5, 1.5, SHADOW);
        stamp(&sheet, frame * CELL + 1, 5, wasp);
        stamp(&sheet, frame * CELL + 3, 1, wings[frame]);
    }
    save_picture("wasp.png", &sheet);
}

// The last frame is empty.
static void write_sparkle(void)
{
    static canvas sheet = {.width = 6 * 20, .height = 20};
    for (int frame = 0; frame < 5; frame++) {
        for (int ray = 0; ray < 8; ray++) {
            double reach = 2.5 + 1.5 * frame, size = 2.1 - 0.3 * frame;
            oval(&sheet, frame * 20 + 10 + reach * cos(ray * M_PI / 4),
                 10 + reach * sin(ray * M_PI / 4), size, size, color_of(ray % 2 ? 'y' : 'w'));
        }
    }
    save_picture("sparkle.png", &sheet);
}

void write_creatures(void)
{
    write_hedgehog();
    write_apple();
    write_wasp();
    write_sparkle();
}

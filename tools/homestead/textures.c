#include "art.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

enum { SIDE = 256 };

typedef struct rgb {
    double channel[3];
} rgb;

static rgb mix(rgb a, rgb b, double t)
{
    for (int i = 0; i < 3; i++)
        a.channel[i] += (b.channel[i] - a.channel[i]) * t;
    return a;
}

static rgb shade(rgb color, double light)
{
    return mix((rgb){{0, 0, 0}}, color, light);
}

// Planks behind a frame and a brace.
static rgb crate(int x, int y)
{
    const rgb wood = {{205, 150, 88}};
    int across = x < SIDE / 2 ? x : SIDE - 1 - x, down = y < SIDE / 2 ? y : SIDE - 1 - y;
    int edge = across < down ? across : down, brace = abs(x - y);
    if ((across - 16) * (across - 16) + (down - 16) * (down - 16) < 18)
        return (rgb){{84, 72, 66}};
    if (edge < 32)
        return shade(wood, edge < 3
                               ? 0.7
                               : 0.84 + 0.04 * floor(3 * noise(1, (edge == down ? x : y) / 48.0,
                                                               edge / 4.0, 99)));
    if (edge < 36 || (brace >= 22 && brace < 27))
        return shade(wood, 0.55);
    if (brace < 22)
        return shade(wood, 0.86 + 0.04 * floor(3 * noise(2, (x + y) / 80.0, (x - y) / 6.0, 99)));
    int plank = (y - 32) / 48;
    return shade(wood, (y - 32) % 48 < 3
                           ? 0.62
                           : 0.94 + 0.08 * chance(3, plank, 0) +
                                 0.03 * floor(3 * noise(plank, x / 56.0, y / 4.0, 99)));
}

static void write_texture(const char *name, rgb (*paint)(int x, int y))
{
    static uint8_t pixels[SIDE][SIDE][3];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            rgb color = paint(x, y);
            for (int i = 0; i < 3; i++)
                pixels[y][x][i] = (uint8_t)lround(fmin(color.channel[i], 255));
        }
    }
    save_png(name, SIDE, PNG_FORMAT_RGB, pixels);
}

void write_textures(void)
{
    write_texture("crate.png", crate);
}

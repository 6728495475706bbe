#include "art.h"

#include "base/file.h"
#include "base/index.h"

#include <tenon/media.h>

#include <stdlib.h>
#include <unistd.h>

void dot(canvas *c, int x, int y, uint32_t color)
{
    if (x >= 0 && x < c->width && y >= 0 && y < c->height)
        c->pixels[y][x] = color;
}

void oval(canvas *c, double x, double y, double radius_x, double radius_y, uint32_t color)
{
    for (int row = (int)(y - radius_y); row <= y + radius_y; row++)
        for (int column = (int)(x - radius_x); column <= x + radius_x; column++)
            if (hypot((column + 0.5 - x) / radius_x, (row + 0.5 - y) / radius_y) < 1)
                dot(c, column, row, color);
}

double chance(int seed, int x, int y)
{
    return tn_hash_with(tn_hash_with((uint32_t)seed, (uint32_t)x), (uint32_t)y + 977u) /
           4294967296.0;
}

static void give_up(const char *name)
{
    perror(name);
    exit(1);
}

void save_picture(const char *name, const canvas *c)
{
    static uint8_t bytes[MAX_SIDE * MAX_SIDE * 4];
    for (int i = 0; i < c->width * c->height * 4; i++)
        bytes[i] = (uint8_t)(c->pixels[i / 4 / c->width][i / 4 % c->width] >> (24 - i % 4 * 8));
    if (!tn_image_save(&(tn_image){c->width, c->height, 8, true, bytes}, name, NULL))
        give_up(name);
}

void save_file(const char *name, tn_text *bytes)
{
    if (bytes->failed || !tn_write_file(name, bytes->bytes, bytes->length))
        give_up(name);
    tn_text_free(bytes);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: orchard-art FOLDER\n", stderr);
        return 2;
    }
    if (chdir(argv[1]))
        give_up(argv[1]);
    write_creatures();
    write_land();
    write_sounds();
    return 0;
}

// The heightmap, the paint on it, and the plants and rocks that stand on it.

#include "art.h"

#include <math.h>
#include <png.h>

// These agree with the Terrain in land.xml: facets of three metres, and the yard at y = 0.
enum { SIDE = 81, FACET = 3, HALF = SIDE / 2 * FACET, BLACK = -4, WHITE = 44 };

static const double knoll[2] = {0, -64}, pond[2] = {-21, 13};

static double from_yard(double x, double z)
{
    return sqrt(x * x / 1.7 + z * z);
}

static double from(const double place[2], double x, double z)
{
    return sqrt((x - place[0]) * (x - place[0]) + (z - place[1]) * (z - place[1]));
}

// A track runs round the valley, and a lane through the yard to the standing stones.
static double from_road(double x, double z)
{
    double distance = fmax(sqrt(x * x + z * z), 1), across = x / distance;
    double ring = fabs(distance - 48 - 4 * across * (4 * across * across - 3));
    double along = fmin(fmax(z, -58), 48), bend = 3 * sin(along / 7.64) * ramp(8, 20, fabs(along));
    return fmin(ring, sqrt((x - bend) * (x - bend) + (z - along) * (z - along)));
}

// A flat yard among hills, in a ring of mountains that nobody can climb.
static double height(double x, double z)
{
    double hills = 8 * noise(7, x / 30, z / 30, 99) - 1.2 +
                   (2 * noise(8, x / 11, z / 11, 99) + 0.5 * chance(12, (int)x, (int)z) - 1) *
                       ramp(3, 10, from_road(x, z));
    hills *= ramp(14, 36, from_yard(x, z)) * ramp(7, 30, from(pond, x, z));
    hills += (6.5 - hills) * ramp(26, 9, from(knoll, x, z)) - 1.1 * ramp(8, 3.5, from(pond, x, z));
    // The rim wanders by direction alone, so the cliffs are steep whichever way one walks at them.
    double distance = sqrt(x * x + z * z), out = 80 / fmax(distance, 1);
    double rim = distance + 8 * noise(9, x * out / 21, z * out / 21, 99);
    double ridge = 1 - fabs(2 * noise(11, x / 34, z / 34, 99) - 1);
    double mountains = 11 * fmin(fmax((rim - 81) / 5, 0), 1) +
                       (22 * ridge * ridge * ridge - 1) * ramp(88, 116, rim) +
                       2.6 * chance(13, (int)x, (int)z) * ramp(83, 88, rim);
    hills *= 1 - 0.6 * ramp(86, 105, rim);
    return fmin(fmax(hills + mountains, BLACK), WHITE);
}

static double slope(double x, double z)
{
    return fmax(fabs(height(x + FACET, z) - height(x - FACET, z)),
                fabs(height(x, z + FACET) - height(x, z - FACET))) /
           (2 * FACET);
}

typedef struct growth {
    const char *type;
    int tries;
    double nearest, farthest; // From the yard's middle.
    double sparseness;        // From 0, everywhere, to 1, in a few clumps.
    double verge;             // How far it keeps from the road.
    double smallest, largest;
} growth;

static void scatter(tn_text *xml, growth what, int seed)
{
    for (int i = 0; i < what.tries; i++) {
        double x = (chance(seed, i, 0) * 2 - 1) * what.farthest,
               z = (chance(seed, i, 1) * 2 - 1) * what.farthest;
        bool in_the_way = from_road(x, z) < what.verge || from(pond, x, z) < 5 + what.verge ||
                          from(knoll, x, z) < 2 * what.verge ||
                          (x > 0 && x < 32 && fabs(z - 13) < what.verge) ||
                          (x > -14 && x < 0 && z > -10 && z < 6);
        if (from_yard(x, z) < what.nearest || x * x + z * z > what.farthest * what.farthest ||
            in_the_way || slope(x, z) > 0.55 || noise(seed, x / 14, z / 14, 99) < what.sparseness)
            continue;
        tn_text_printf(
            xml,
            "  <object extends=\"%s\" position=\"%.1f 0 %.1f\" rotation=\"0 %d 0\" scale=\"%.1f\"/>\n",
            what.type, x, z, (int)(360 * chance(seed, i, 2)),
            what.smallest + (what.largest - what.smallest) * chance(seed, i, 3));
    }
}

// Negative on bare earth.
static double from_earth(double x, double z)
{
    static const double hearth[2] = {-10.5, 3};
    return fmin(fmin(from_road(x, z) - 1.3, from(hearth, x, z) - 2.2),
                fmin(from(pond, x, z) - 6.8, from(knoll, x, z) - 4.5)) -
           0.8 * noise(14, x / 2, z / 2, 999);
}

// Red is bare earth. Green is dry grass, in one shade for each of the terrain's triangles.
static void write_paint(void)
{
    enum { CELL = 16, PIXELS = (SIDE - 1) * CELL };
    static uint8_t pixels[PIXELS][PIXELS][3];
    for (int cell = 0; cell < (SIDE - 1) * (SIDE - 1); cell++) {
        int row = cell / (SIDE - 1), column = cell % (SIDE - 1);
        double west = column * FACET - HALF, north = row * FACET - HALF;
        double dry = 0.7 * ramp(0.35, 0.8, noise(15, west / 20, north / 20, 99));
        bool has_earth = from_earth(west + FACET / 2.0, north + FACET / 2.0) < FACET;
        for (int i = 0; i < CELL * CELL; i++) {
            int down = i / CELL, across = i % CELL;
            uint8_t *pixel = pixels[row * CELL + down][column * CELL + across];
            double x = west + (across + 0.5) * FACET / CELL,
                   z = north + (down + 0.5) * FACET / CELL;
            double half = across == down ? 0.5 : across > down;
            double shade = chance(16, column, row) * half + chance(17, column, row) * (1 - half);
            pixel[0] =
                (uint8_t)(has_earth ? 51 * lround(5 * ramp(0.12, -0.12, from_earth(x, z))) : 0);
            pixel[1] = (uint8_t)lround(255 * (dry + 0.3 * shade));
        }
    }
    save_png("paint.png", PIXELS, PNG_FORMAT_RGB, pixels);
}

void write_land(void)
{
    static uint16_t pixels[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++)
            pixels[row][column] =
                (uint16_t)lround((height(column * FACET - HALF, row * FACET - HALF) - BLACK) /
                                 (WHITE - BLACK) * UINT16_MAX);
    }
    save_png("hills.png", SIDE, PNG_FORMAT_LINEAR_Y, pixels);
    write_paint();

    const growth growths[] = {
        {"pine", 560, 18, 98, 0.5, 6, 0.9, 1.7},  {"oak", 90, 17, 66, 0.45, 6, 0.8, 1.3},
        {"maple", 90, 17, 66, 0.45, 6, 0.8, 1.3}, {"birch", 130, 14, 62, 0.55, 5, 0.8, 1.3},
        {"rock", 90, 14, 76, 0.45, 5.5, 0.5, 2},  {"bush", 110, 12, 55, 0.45, 3.5, 0.6, 1.3},
        {"grass", 900, 0, 56, 0.4, 2, 0.9, 1.7},  {"flowers", 150, 4, 26, 0.55, 2.2, 0.9, 1.4},
    };
    tn_text xml = {0};
    tn_text_add(&xml, "<!-- Written by tools/homestead, to suit hills.png. -->\n<objects>\n");
    for (size_t i = 0; i < sizeof growths / sizeof *growths; i++)
        scatter(&xml, growths[i], 20 + (int)i);
    tn_text_add(&xml, "</objects>\n");
    save("scenery.xml", &xml);
}

// The heightmap, and the plants and rocks that stand on it.

#include "art.h"

#include <math.h>
#include <png.h>

// These agree with the Terrain in valley.xml: a pixel for each metre, and the yard at y = 0.
enum { SIDE = 193, HALF = SIDE / 2, BLACK = -4, WHITE = 28 };

static double from_yard(double x, double z)
{
    return sqrt(x * x / 1.7 + z * z);
}

// A flat yard among hills, in a ring of cliffs that nobody can walk off.
static double height(double x, double z)
{
    double hills = 11 * noise(7, x / 27, z / 27, 99) + 2.4 * noise(8, x / 11, z / 11, 99) - 3;
    // The rim wanders by direction alone, so the cliffs are steep whichever way one walks at them.
    double distance = sqrt(x * x + z * z), out = 76 / fmax(distance, 1);
    double rim = distance + 13 * noise(9, x * out / 21, z * out / 21, 99) +
                 2.5 * noise(10, x * out / 7, z * out / 7, 99);
    double cliffs = 7 * ramp(82, 85.5, rim) +
                    (1 + 9 * ramp(0.42, 0.62, noise(11, x / 30, z / 30, 99))) * ramp(89, 96, rim);
    return fmin(hills * ramp(13, 32, from_yard(x, z)) * (1 - 0.6 * ramp(70, 90, rim)) + cliffs,
                WHITE);
}

static double slope(double x, double z)
{
    return fmax(fabs(height(x + 1, z) - height(x - 1, z)),
                fabs(height(x, z + 1) - height(x, z - 1))) /
           2;
}

typedef struct growth {
    const char *type;
    int tries;
    double nearest, farthest; // From the yard's middle.
    double sparseness;        // From 0, everywhere, to 1, in a few clumps.
    double smallest, largest;
} growth;

static void scatter(tn_text *xml, growth what, int seed)
{
    for (int i = 0; i < what.tries; i++) {
        double x = (chance(seed, i, 0) * 2 - 1) * what.farthest,
               z = (chance(seed, i, 1) * 2 - 1) * what.farthest;
        bool in_the_way =
            (fabs(x) < 2 && z > -45 && z < 16) || (x > -12 && x < 1 && z > -10 && z < 0);
        if (from_yard(x, z) < what.nearest || x * x + z * z > what.farthest * what.farthest ||
            in_the_way || slope(x, z) > 0.5 || noise(seed, x / 14, z / 14, 99) < what.sparseness)
            continue;
        tn_text_printf(
            xml,
            "  <object extends=\"%s\" position=\"%.1f %.2f %.1f\" rotation=\"0 %d 0\" scale=\"%.1f\"/>\n",
            what.type, x, height(x, z) - 0.03, z, (int)(360 * chance(seed, i, 2)),
            what.smallest + (what.largest - what.smallest) * chance(seed, i, 3));
    }
}

void write_land(void)
{
    static uint16_t pixels[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++)
            pixels[row][column] = (uint16_t)lround((height(column - HALF, row - HALF) - BLACK) /
                                                   (WHITE - BLACK) * UINT16_MAX);
    }
    save_png("hills.png", SIDE, PNG_FORMAT_LINEAR_Y, pixels);

    const growth growths[] = {
        {"pine", 330, 17, 78, 0.55, 0.8, 1.5}, {"oak", 60, 16, 60, 0.4, 0.8, 1.3},
        {"rock", 110, 14, 76, 0.45, 0.5, 2.2}, {"bush", 150, 12, 55, 0.45, 0.6, 1.3},
        {"grass", 380, 0, 26, 0.3, 0.7, 1.5},  {"flowers", 130, 4, 24, 0.55, 0.8, 1.3},
    };
    tn_text xml = {0};
    tn_text_add(&xml, "<!-- Written by tools/homestead, to stand on hills.png. -->\n<objects>\n");
    for (size_t i = 0; i < sizeof growths / sizeof *growths; i++)
        scatter(&xml, growths[i], 20 + (int)i);
    tn_text_add(&xml, "</objects>\n");
    save("scenery.xml", &xml);
}

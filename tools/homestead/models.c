// Each model stands on y = 0 and faces -Z, but for the cabin, whose door is on +Z.

#include "mesh.h"
#include "palette.h"

static void window(mesh *m, double x)
{
    box(m, V(x, 1.75, 2.17), V(1.0, 1.0, 0.1), CREAM);
    box(m, V(x, 1.15, 2.3), V(1.1, 0.2, 0.3), TEAL);
}

static void cabin(mesh *m)
{
    box(m, V(0, 0.15, 0), V(6.3, 0.3, 4.3), STONE);
    for (int row = 0; row < 8; row++) {
        double y = 0.45 + 0.32 * row;
        for (int side = -1; side <= 1; side += 2) {
            uint32_t color = vary(m, TIMBER, 0.1);
            double gap = side > 0 && row < 7 ? 0.7 : 0; // The doorway.
            rod(m, V(-3.35, y, 2 * side), V(-gap, y, 2 * side), 0.19, 0.19, 6, color);
            rod(m, V(gap, y, 2 * side), V(3.35, y, 2 * side), 0.19, 0.19, 6, color);
            if (row < 7)
                rod(m, V(3 * side, y + 0.16, -2.35), V(3 * side, y + 0.16, 2.35), 0.19, 0.19, 6,
                    vary(m, TIMBER, 0.1));
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        box(m, V(3 * side, 1.6, 0), V(0.1, 2.7, 4), DARK_TIMBER);
        box(m, V(1.85 * side, 1.6, 2), V(2.3, 2.7, 0.1), DARK_TIMBER);
        box(m, V(0.73 * side, 1.4, 2.05), V(0.16, 2.2, 0.4), CREAM);
    }
    box(m, V(0, 1.6, -2), V(6, 2.7, 0.1), DARK_TIMBER);
    box(m, V(0, 2.85, 0), V(6, 0.1, 4), DARK_TIMBER);
    box(m, V(0, 2.5, 2.05), V(1.7, 0.2, 0.44), CREAM);
    triangle(m, V(3.08, 2.7, 2.2), V(3.08, 2.7, -2.2), V(3.08, 4.4, 0), WEATHERED);
    triangle(m, V(-3.08, 2.7, -2.2), V(-3.08, 2.7, 2.2), V(-3.08, 4.4, 0), WEATHERED);
    for (int side = -1; side <= 1; side += 2) {
        for (int row = 0; row < 5; row++)
            tilted_box(m, V(0, 4.33 - 0.37 * row, side * (0.28 + 0.54 * row)), V(7.2, 0.12, 0.76),
                       V(side * 29, 0, 0), vary(m, RED, 0.07));
    }
    rod(m, V(-3.65, 4.52, 0), V(3.65, 4.52, 0), 0.13, 0.13, 6, DARK_TIMBER);
    box(m, V(-1.9, 4.3, -0.7), V(0.75, 2, 0.75), STONE);
    box(m, V(-1.9, 5.3, -0.7), V(0.95, 0.18, 0.95), 0x7f7872);
    box(m, V(0, 0.08, 2.55), V(1.7, 0.16, 0.8), STONE);
    window(m, -1.85);
    window(m, 1.85);
}

// Three metres long, with its post at one end so that sections join.
static void fence(mesh *m)
{
    for (int post = 0; post < 2; post++) {
        tn_vec3 top = V(1.5 * post - 1.5, 1.15, 0);
        rod(m, V(top.x, 0, 0), top, 0.11, 0.1, 4, vary(m, WEATHERED, 0.08));
        rod(m, top, V(top.x, 1.27, 0), 0.1, 0, 4, WEATHERED);
    }
    tilted_box(m, V(0, 0.92, 0.08), V(3.05, 0.15, 0.05), V(0, 0, 0.8), TIMBER);
    tilted_box(m, V(0, 0.48, 0.08), V(3.05, 0.15, 0.05), V(0, 0, -1), vary(m, TIMBER, 0.1));
}

static void tower(mesh *m)
{
    static const int corners[5][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    for (int leg = 0; leg < 4; leg++) {
        tn_vec3 at[2][4]; // Up this leg and the next.
        for (int k = 0; k < 8; k++) {
            int level = k % 4;
            const int *corner = corners[leg + k / 4];
            at[k / 4][level] =
                V(corner[0] * (1.1 - 0.3 * level), 2.1 * level, corner[1] * (1.1 - 0.3 * level));
        }
        rod(m, at[0][0], at[0][3], 0.11, 0.08, 4, DARK_TIMBER);
        for (int level = 0; level < 3; level++) {
            rod(m, at[0][level], at[1][level + 1], 0.05, 0.05, 4, WEATHERED);
            rod(m, at[0][level + 1], at[1][level + 1], 0.06, 0.06, 4, TIMBER);
        }
    }
    box(m, V(0, 6.3, 0), V(1, 0.1, 1), TIMBER);
    rod(m, V(0, 6.3, 0), V(0, 6.9, 0), 0.1, 0.1, 6, SOOT);
    rod(m, V(0, 6.9, 0.7), V(0, 6.9, -1.5), 0.13, 0.04, 6, SOOT);
    box(m, V(0, 6.9, -1.8), V(0.04, 0.8, 1.1), RED);
}

// It turns about Z.
static void rotor(mesh *m)
{
    rod(m, V(0, 0, -0.1), V(0, 0, 0.15), 0.25, 0.16, 8, RED);
    for (int blade = 0; blade < 12; blade++) {
        double angle = blade * M_PI / 6;
        rod(m, V(0, 0, 0), V(0.7 * cos(angle), 0.7 * sin(angle), 0), 0.03, 0.03, 3, SOOT);
        tilted_box(m, V(1.1 * cos(angle), 1.1 * sin(angle), 0), V(0.95, 0.33, 0.03),
                   V(0, 0, blade * 30), blade % 3 ? CREAM : RED);
    }
}

static void pine(mesh *m)
{
    m->planted = true;
    rod(m, V(0, -0.4, 0), V(0, 1.4, 0), 0.24, 0.17, 6, DARK_TIMBER);
    for (int tier = 0; tier < 4; tier++)
        rod(m, V(0, 1.1 + 0.9 * tier, 0), V(0, 2.9 + 0.8 * tier, 0), 1.5 - 0.27 * tier, 0,
            7 + tier % 2, 0x2f6650 + 0x070a03 * tier);
}

static void broadleaf(mesh *m, uint32_t top, uint32_t left, uint32_t right)
{
    m->planted = true;
    rod(m, V(0, -0.4, 0), V(0.1, 1.7, 0), 0.34, 0.22, 6, DARK_TIMBER);
    rod(m, V(0.1, 1.5, 0), V(1.1, 2.9, 0.3), 0.17, 0.1, 5, DARK_TIMBER);
    rod(m, V(0.1, 1.5, 0), V(-0.9, 3, -0.2), 0.19, 0.1, 5, DARK_TIMBER);
    lump(m, V(0, 3.9, -0.1), V(1.6, 1.2, 1.6), 0.1, top);
    lump(m, V(1.3, 3.1, 0.4), V(1.15, 0.85, 1.2), 0.1, right);
    lump(m, V(-1.2, 3.1, -0.1), V(1.2, 0.9, 1.3), 0.1, left);
}

static void oak(mesh *m)
{
    broadleaf(m, 0xe89a34, 0xd9822b, 0xeeb040);
}

static void maple(mesh *m)
{
    broadleaf(m, 0xcf5232, 0xb8432f, 0xde6c35);
}

static void birch(mesh *m)
{
    m->planted = true;
    for (int part = 0; part < 3; part++) {
        rod(m, V(0, part - 0.3, 0), V(0, part + 0.6, 0), 0.14, 0.13, 5, CREAM);
        rod(m, V(0, part + 0.6, 0), V(0, part + 0.7, 0), 0.13, 0.14, 5, SOOT);
    }
    lump(m, V(0, 3.8, 0), V(1, 1.7, 1), 0.12, 0xf0c846);
}

static void bush(mesh *m)
{
    m->planted = true;
    lump(m, V(0, 0.3, 0), V(0.7, 0.55, 0.65), 0.14, 0x648a44);
    lump(m, V(0.6, 0.15, 0.25), V(0.45, 0.4, 0.45), 0.14, 0x7c9c48);
}

static void rock(mesh *m)
{
    lump(m, V(0, 0.15, 0), V(0.8, 0.55, 0.62), 0.16, STONE);
}

static void grass(mesh *m)
{
    m->planted = true;
    for (int blade = 0; blade < 7; blade++) {
        double x = cos(blade * 2.4) * 0.04 * blade, z = sin(blade * 2.4) * 0.04 * blade;
        rod(m, V(x * 0.5, -0.03, z * 0.5), V(x * 1.2, 0.42 - 0.03 * blade, z * 1.2), 0.035, 0, 3,
            vary(m, blade % 2 ? 0xc9c262 : 0x93ad4e, 0.08));
    }
}

static void flowers(mesh *m)
{
    m->planted = true;
    for (int stem = 0; stem < 4; stem++) {
        tn_vec3 top = V(cos(stem * 2.4) * (0.1 + 0.08 * stem), 0.36 - 0.04 * stem,
                        sin(stem * 2.4) * (0.1 + 0.08 * stem));
        rod(m, V(top.x * 0.7, -0.03, top.z * 0.7), top, 0.02, 0, 3, 0x7c9646);
        rod(m, V(top.x, top.y + 0.02, top.z), V(top.x, top.y - 0.06, top.z), 0.07, 0, 5,
            stem % 3 ? 0xf08a3c : 0xfff3d6);
    }
}

static void cloud(mesh *m)
{
    lump(m, V(0, 0.25, 0), V(1.3, 0.6, 0.9), 0.06, 0xfafafa);
    lump(m, V(1.3, 0, 0.1), V(1, 0.36, 0.7), 0.06, 0xfafafa);
    lump(m, V(-1.3, 0, 0), V(1.1, 0.32, 0.7), 0.06, 0xfafafa);
}

void write_models(void)
{
    static const struct {
        const char *name;
        void (*build)(mesh *m);
    } models[] = {
        {"cabin.glb", cabin}, {"fence.glb", fence},     {"tower.glb", tower}, {"rotor.glb", rotor},
        {"pine.glb", pine},   {"oak.glb", oak},         {"bush.glb", bush},   {"rock.glb", rock},
        {"grass.glb", grass}, {"flowers.glb", flowers}, {"cloud.glb", cloud}, {"maple.glb", maple},
        {"birch.glb", birch},
    };
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        mesh m = {0};
        models[i].build(&m);
        save_mesh(models[i].name, &m);
    }
}

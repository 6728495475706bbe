// The things that the game is played with.

#include "mesh.h"
#include "palette.h"

// It hangs on a hinge at x = 0, and looks along +Z.
static void door(mesh *m)
{
    for (int plank = 0; plank < 4; plank++)
        box(m, V(0.16 + 0.325 * plank, 1.05, 0), V(0.315, 2.1, 0.1), vary(m, TEAL, 0.07));
    box(m, V(0.65, 1.05, 0), V(1.28, 2.06, 0.06), SOOT);
    for (int side = -1; side <= 1; side += 2) {
        double x = 0.65 + 0.24 * side;
        rod(m, V(x, 1.55, 0), V(x, 1.55, 0.08), 0.15, 0.15, 8, 0xffffff);
        rod(m, V(x + 0.02, 1.53, 0), V(x + 0.02, 1.53, 0.1), 0.07, 0.07, 8, 0x241f1e);
        tilted_box(m, V(x, 1.8, 0.07), V(0.34, 0.07, 0.06), V(0, 0, -12 * side), DARK_TIMBER);
    }
    rod(m, V(0.65, 1.28, 0), V(0.65, 1.28, 0.2), 0.06, 0.1, 6, GOLD);
    box(m, V(0.3, 0.35, 0.06), V(0.6, 0.09, 0.03), SOOT);
}

// The cabin's glass, in white for the game to colour.
static void panes(mesh *m)
{
    for (int pane = 0; pane < 8; pane++)
        box(m,
            V((pane & 4 ? 1.85 : -1.85) + (pane & 1 ? 0.22 : -0.22), pane & 2 ? 1.97 : 1.53, 2.19),
            V(0.36, 0.36, 0.1), 0xffffff);
}

static void key(mesh *m)
{
    for (int i = 0; i < 8; i++) {
        double from = i * M_PI / 4, to = from + M_PI / 4;
        rod(m, V(0.2 * cos(from), 0.35 + 0.2 * sin(from), 0),
            V(0.2 * cos(to), 0.35 + 0.2 * sin(to), 0), 0.06, 0.06, 4, GOLD);
    }
    rod(m, V(0, 0.15, 0), V(0, -0.55, 0), 0.06, 0.06, 4, GOLD);
    box(m, V(0.12, -0.49, 0), V(0.24, 0.1, 0.07), GOLD);
    box(m, V(0.1, -0.31, 0), V(0.2, 0.1, 0.07), GOLD);
}

static void sawn_log(mesh *m, tn_vec3 from, tn_vec3 to, double radius)
{
    rod(m, tn_vec3_lerp(from, to, 0.02f), tn_vec3_lerp(from, to, 0.98f), radius, radius, 6,
        vary(m, DARK_TIMBER, 0.15));
    rod(m, from, to, radius * 0.75, radius * 0.75, 6, 0xe9c48a);
}

static void firewood(mesh *m)
{
    sawn_log(m, V(-0.5, 0.15, -0.16), V(0.55, 0.15, -0.16), 0.16);
    sawn_log(m, V(-0.55, 0.15, 0.16), V(0.5, 0.15, 0.16), 0.16);
    sawn_log(m, V(-0.5, 0.42, 0), V(0.5, 0.42, 0), 0.16);
    rod(m, V(-0.06, 0.25, 0), V(0.06, 0.25, 0), 0.37, 0.37, 6, RED);
}

// Hangs over what is to be fetched.
static void pointer(mesh *m)
{
    rod(m, V(0, 0, 0), V(0, -0.5, 0), 0.26, 0, 4, 0xffb62e);
    rod(m, V(0, 0, 0), V(0, 0.26, 0), 0.26, 0, 4, 0xffe58a);
}

static void hearth(mesh *m)
{
    for (int i = 0; i < 9; i++) {
        double angle = i * 2 * M_PI / 9;
        tilted_box(m, V(0.72 * cos(angle), 0.08, 0.72 * sin(angle)), V(0.3, 0.26, 0.38),
                   V(20 * chance(4, i, 0), -i * 40, 25 * chance(4, i, 1)), vary(m, STONE, 0.12));
    }
    rod(m, V(0, 0, 0), V(0, 0.05, 0), 0.65, 0.6, 9, SOOT);
    for (int i = 0; i < 5; i++) {
        double angle = i * 2 * M_PI / 5;
        rod(m, V(0.45 * cos(angle), 0, 0.45 * sin(angle)), V(0, 0.55, 0), 0.08, 0.06, 5,
            vary(m, DARK_TIMBER, 0.2));
    }
}

static void bench(mesh *m)
{
    sawn_log(m, V(-1, 0.2, 0), V(1, 0.2, 0), 0.26);
}

// About the middle of its bed.
static void cart(mesh *m)
{
    box(m, V(0, -0.1, 0), V(1.4, 0.14, 2.4), DARK_TIMBER);
    for (int side = -1; side <= 1; side += 2) {
        for (int plank = 0; plank < 2; plank++)
            box(m, V(0.68 * side, 0.08 + 0.22 * plank, 0.25), V(0.06, 0.19, 1.9),
                vary(m, RED, 0.08));
        for (int post = 0; post < 3; post++)
            box(m, V(0.73 * side, 0.16, 0.85 * post - 0.6), V(0.06, 0.62, 0.09), CREAM);
        rod(m, V(-0.85, -0.25, 0.8 * side), V(0.85, -0.25, 0.8 * side), 0.05, 0.05, 4, SOOT);
        rod(m, V(0.45 * side, 0.2, -1.15), V(0.45 * side, 0.2, -1.32), 0.08, 0.13, 6, GOLD);
    }
    box(m, V(0, 0.19, 1.18), V(1.4, 0.41, 0.06), RED);
    box(m, V(0, 0.16, -1), V(1.1, 0.45, 0.42), TEAL);
    rod(m, V(-0.38, 0.3, -1), V(-0.38, 1.05, -1), 0.06, 0.09, 6, SOOT);
    rod(m, V(0, 0.3, -0.85), V(0, 0.62, -0.62), 0.03, 0.03, 4, SOOT);
    rod(m, V(0, 0.6, -0.63), V(0, 0.64, -0.6), 0.2, 0.2, 8, DARK_TIMBER);
    box(m, V(0, 0.16, 0), V(1.25, 0.4, 0.45), TIMBER);
    tilted_box(m, V(0.15, 0.2, 0.75), V(0.8, 0.5, 0.55), V(0, 9, 0), 0xe6c564);
}

// Its axle lies along X.
static void wheel(mesh *m)
{
    for (int i = 0; i < 10; i++) {
        double angle = i * M_PI / 5;
        tilted_box(m, V(0, 0.4 * cos(angle), 0.4 * sin(angle)), V(0.14, 0.09, 0.3), V(i * 36, 0, 0),
                   DARK_TIMBER);
        if (i < 5)
            tilted_box(m, V(0, 0, 0), V(0.05, 0.76, 0.05), V(i * 36, 0, 0), CREAM);
    }
    rod(m, V(-0.11, 0, 0), V(0.11, 0, 0), 0.1, 0.1, 6, RED);
}

static void menhir(mesh *m)
{
    rod(m, V(0, -0.6, 0), V(0.1, 2.2, 0), 0.7, 0.6, 5, 0x8f8f99);
    rod(m, V(0.1, 2.2, 0), V(0.05, 3.3, 0.1), 0.6, 0.3, 5, 0x9b9aa3);
}

static void pumpkin(mesh *m)
{
    lump(m, V(0, 0.22, 0), V(0.36, 0.27, 0.36), 0.06, 0xe8802c);
    rod(m, V(0, 0.45, 0), V(0.04, 0.6, 0), 0.05, 0.03, 4, 0x5d7a3a);
}

static void reeds(mesh *m)
{
    m->planted = true;
    for (int i = 0; i < 7; i++) {
        tn_vec3 top = V(cos(i * 2.4) * 0.09 * i, 1.3 - 0.07 * i, sin(i * 2.4) * 0.09 * i);
        rod(m, V(top.x * 0.6, -0.2, top.z * 0.6), top, 0.035, 0, 3, 0x6f9442);
        if (i % 2)
            rod(m, V(top.x * 0.92, top.y - 0.3, top.z * 0.92), top, 0.045, 0.04, 4, DARK_TIMBER);
    }
}

void write_props(void)
{
    static const struct {
        const char *name;
        void (*build)(mesh *m);
    } props[] = {
        {"door.glb", door},         {"panes.glb", panes},     {"key.glb", key},
        {"firewood.glb", firewood}, {"pointer.glb", pointer}, {"hearth.glb", hearth},
        {"bench.glb", bench},       {"cart.glb", cart},       {"wheel.glb", wheel},
        {"menhir.glb", menhir},     {"pumpkin.glb", pumpkin}, {"reeds.glb", reeds},
    };
    for (size_t i = 0; i < sizeof props / sizeof *props; i++) {
        mesh m = {0};
        props[i].build(&m);
        save_mesh(props[i].name, &m);
    }
}

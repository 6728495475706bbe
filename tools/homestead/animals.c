// The wolf and the sheep stand on y = 0 and face -Z. They have the same bones, and so share clips.
// Their walk suits 1 m/s, and their run 4.
#include "rig.h"

// The legs are front left, front right, hind left and hind right, each with a foot after it.
enum { TRUNK, HEAD, JAW, TAIL, LEG, FOOT };

enum {
    PELT = 0x7d828c,
    DARK_PELT = 0x555963,
    PALE_PELT = 0xd3d0c8,
    WOOL = 0xf4efe2,
    COAL = 0x453c3a
};

static void legs(rig *r, tn_vec3 hip, double thickness, uint32_t upper, uint32_t lower)
{
    static const char *const names[] = {"front_left_leg",   "front_left_foot", "front_right_leg",
                                        "front_right_foot", "hind_left_leg",   "hind_left_foot",
                                        "hind_right_leg",   "hind_right_foot"};
    for (int i = 0; i < 8; i += 2) {
        double x = i & 2 ? hip.x : -hip.x, z = i & 4 ? hip.z : -hip.z, knee = hip.y / 2;
        rod(&r->body, V(x, hip.y + 0.08, z), V(x, knee - 0.02, z), thickness * (i & 4 ? 2 : 1.6),
            thickness * 1.1, 5, upper);
        bone(r, names[i], TRUNK, V(x, hip.y, z));
        rod(&r->body, V(x, knee + 0.02, z), V(x, 0.03, z), thickness, thickness * 0.85, 5, upper);
        box(&r->body, V(x, 0.03, z - 0.02), V(thickness * 1.9, 0.06, thickness * 2.6), lower);
        bone(r, names[i + 1], LEG + i, V(x, knee, z));
    }
}

static void wolf(rig *r)
{
    mesh *m = &r->body;
    rod(m, V(0, 0.6, -0.2), V(0, 0.62, 0.46), 0.23, 0.17, 6, PELT);
    lump(m, V(0, 0.63, -0.28), V(0.25, 0.26, 0.27), 0.16, DARK_PELT);
    tilted_box(m, V(0, 0.53, -0.46), V(0.2, 0.22, 0.14), V(-30, 0, 0), PALE_PELT);
    tilted_box(m, V(0, 0.77, 0.14), V(0.15, 0.07, 0.58), V(4, 0, 0), DARK_PELT);
    bone(r, "trunk", NO_BONE, V(0, 0.6, 0));
    box(m, V(0, 0.76, -0.59), V(0.28, 0.24, 0.26), PELT);
    tilted_box(m, V(0, 0.735, -0.8), V(0.14, 0.09, 0.24), V(-5, 0, 0), PELT);
    box(m, V(0, 0.755, -0.92), V(0.07, 0.05, 0.05), 0x26242a);
    for (int side = -1; side <= 1; side += 2) {
        rod(m, V(0.085 * side, 0.86, -0.54), V(0.115 * side, 1.02, -0.53), 0.07, 0, 4, DARK_PELT);
        rod(m, V(0.1 * side, 0.71, -0.62), V(0.23 * side, 0.68, -0.5), 0.08, 0, 4, PALE_PELT);
        tilted_box(m, V(0.085 * side, 0.815, -0.72), V(0.06, 0.03, 0.02), V(0, 0, 20 * side),
                   0xffc933);
        rod(m, V(0.055 * side, 0.69, -0.88), V(0.055 * side, 0.635, -0.88), 0.018, 0, 4, 0xffffff);
    }
    bone(r, "head", TRUNK, V(0, 0.7, -0.42));
    box(m, V(0, 0.655, -0.77), V(0.11, 0.045, 0.24), PALE_PELT);
    box(m, V(0, 0.68, -0.77), V(0.08, 0.01, 0.2), 0xb0444a);
    bone(r, "jaw", HEAD, V(0, 0.67, -0.67));
    rod(m, V(0, 0.7, 0.42), V(0, 0.56, 0.72), 0.045, 0.095, 5, DARK_PELT);
    rod(m, V(0, 0.56, 0.72), V(0, 0.46, 0.93), 0.095, 0, 5, PALE_PELT);
    bone(r, "tail", TRUNK, V(0, 0.7, 0.44));
    legs(r, V(0.13, 0.52, 0.32), 0.052, PELT, PALE_PELT);
}

static void sheep(rig *r)
{
    mesh *m = &r->body;
    lump(m, V(0, 0.62, 0), V(0.42, 0.36, 0.58), 0.07, WOOL);
    bone(r, "trunk", NO_BONE, V(0, 0.6, 0));
    tilted_box(m, V(0, 0.82, -0.66), V(0.25, 0.22, 0.36), V(-25, 0, 0), COAL);
    lump(m, V(0, 0.84, -0.5), V(0.2, 0.2, 0.17), 0.1, WOOL);
    for (int side = -1; side <= 1; side += 2) {
        tilted_box(m, V(0.22 * side, 0.86, -0.58), V(0.18, 0.05, 0.1), V(0, 0, -20 * side), COAL);
        box(m, V(0.125 * side, 0.85, -0.71), V(0.02, 0.04, 0.04), WOOL);
    }
    bone(r, "head", TRUNK, V(0, 0.62, -0.36));
    tilted_box(m, V(0, 0.69, -0.64), V(0.19, 0.05, 0.24), V(-25, 0, 0), COAL);
    bone(r, "jaw", HEAD, V(0, 0.74, -0.54));
    rod(m, V(0, 0.76, 0.5), V(0, 0.58, 0.66), 0.07, 0.05, 5, WOOL);
    bone(r, "tail", TRUNK, V(0, 0.76, 0.5));
    legs(r, V(0.18, 0.42, 0.27), 0.048, COAL, 0x2f2928);
}

static void leg(pose *p, int index, double forward, double bend)
{
    p->turns[LEG + 2 * index] = V(forward, 0, 0);
    p->turns[FOOT + 2 * index] = V(-bend, 0, 0);
}

static void idle(pose *p, double t)
{
    p->turns[HEAD] = V(3 * cycle(2 * t), 16 * cycle(t), 0);
    p->turns[JAW] = V(-4 - 3 * cycle(4 * t), 0, 0);
    p->turns[TAIL] = V(0, 16 * cycle(2 * t), 0);
    p->shift.y = (float)(0.006 * cycle(2 * t) - 0.006);
}

static void stride(pose *p, double t, const double phases[4], double swing, double knee)
{
    for (int i = 0; i < 4; i++) {
        double lift = fmax(cycle(t + phases[i] + 0.25), 0);
        leg(p, i, swing * cycle(t + phases[i]) + 0.3 * knee * lift, knee * lift);
    }
}

static void walk(pose *p, double t)
{
    stride(p, t, (double[]){0, 0.5, 0.55, 0.05}, 24, 45);
    p->turns[HEAD] = V(-6 + 3 * cycle(2 * t), 0, 0);
    p->turns[TAIL] = V(0, 14 * cycle(t), 0);
    p->shift.y = (float)(0.018 * cycle(2 * t + 0.25) - 0.018);
}

static void run(pose *p, double t)
{
    stride(p, t, (double[]){0, 0.1, 0.5, 0.6}, 48, 70);
    p->turns[TRUNK] = V(7 * cycle(t + 0.15), 0, 0);
    p->turns[HEAD] = V(-10 - 7 * cycle(t + 0.15), 0, 0);
    p->turns[JAW] = V(-12, 0, 0);
    p->turns[TAIL] = V(-28 + 12 * cycle(t), 0, 0);
    p->shift.y = (float)(0.045 * cycle(t + 0.05));
}

// It crouches, and lunges with its jaws wide.
static void bite(pose *p, double t)
{
    double crouch = swell(0, 0.25, 0.45, t), lunge = swell(0.25, 0.5, 1, t);
    p->turns[TRUNK] = V(-6 * crouch + 12 * lunge, 0, 0);
    p->turns[HEAD] = V(-12 * crouch + 14 * swell(0.2, 0.42, 0.56, t) - 10 * lunge, 0, 0);
    p->turns[JAW] = V(-45 * swell(0.1, 0.42, 0.56, t), 0, 0);
    p->turns[TAIL] = V(-40 * (crouch + lunge), 0, 0);
    for (int i = 0; i < 4; i++)
        leg(p, i, 35 * crouch + (i < 2 ? 40 : -42) * lunge, 45 * crouch + (i < 2 ? 35 : 0) * lunge);
    p->shift = V(0, -0.05 * crouch + 0.02 * lunge, 0.12 * crouch - 0.35 * lunge);
}

static void hurt(pose *p, double t)
{
    double blow = swell(0, 0.25, 1, t);
    p->turns[TRUNK] = V(10 * blow, 0, 8 * blow);
    p->turns[HEAD] = V(22 * blow, 25 * blow, 0);
    p->turns[JAW] = V(-30 * blow, 0, 0);
    p->turns[TAIL] = V(45 * blow, 0, 0);
    for (int i = 0; i < 4; i++)
        leg(p, i, 22 * blow, 35 * blow);
    p->shift.z = (float)(0.15 * blow);
}

static void die(pose *p, double t)
{
    double down = ramp(0.1, 0.7, t);
    p->turns[TRUNK] = V(0, 0, 84 * down);
    p->turns[HEAD] = V(25 * swell(0, 0.25, 0.8, t), 12 * down, 0);
    p->turns[JAW] = V(-20 * down, 0, 0);
    for (int i = 0; i < 4; i++)
        leg(p, i, (i & 1 ? 22 : -10) * down, 40 * swell(0, 0.5, 1, t) + 15 * down);
    p->shift = V(-0.25 * down, -0.36 * down * down, 0);
}

static void graze(pose *p, double t)
{
    p->turns[TRUNK] = V(-6, 0, 0);
    p->turns[HEAD] = V(-62 + 3 * cycle(2 * t), 8 * cycle(t), 0);
    p->turns[JAW] = V(-7 - 7 * cycle(4 * t), 0, 0);
    p->turns[TAIL] = V(0, 0, 20 * cycle(3 * t));
    for (int i = 0; i < 4; i++)
        leg(p, i, i < 2 ? 28 : 6, i < 2 ? 45 : 0);
    p->shift.y = -0.015f;
}

static void finish(rig *r, const char *name)
{
    clip(r, "idle", 3, idle);
    clip(r, "walk", 0.8, walk);
    clip(r, "run", 0.48, run);
    clip(r, "bite", 0.6, bite);
    clip(r, "graze", 2, graze);
    clip(r, "hurt", 0.4, hurt);
    clip(r, "die", 0.8, die);
    save_rig(name, r);
}

void write_animals(void)
{
    rig hunter = {0}, grazer = {0};
    wolf(&hunter);
    finish(&hunter, "wolf.glb");
    sheep(&grazer);
    finish(&grazer, "sheep.glb");
}

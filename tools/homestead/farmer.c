// The farmer stands on y = 0 and faces -Z. His walk suits 1.5 m/s, and his run 4.5.
#include "rig.h"

// The right limb's bones follow the left's.
enum { HIPS, CHEST, HEAD, ARM, FOREARM, THIGH = ARM + 4, SHIN };
#define LIMB(bone, side) ((bone) + ((side) > 0 ? 2 : 0))

enum { DENIM = 0x44699b, SHIRT = 0xcf4f3e, STRAW = 0xeed38a, LEATHER = 0x6f4b33, FLESH = 0xf0bd94 };
#define THIGH_LENGTH 0.3
#define SHIN_LENGTH 0.4

static void head(mesh *m)
{
    box(m, V(0, 1.38, -0.01), V(0.35, 0.34, 0.34), FLESH);
    box(m, V(0, 1.36, -0.2), V(0.06, 0.07, 0.06), 0xe5a27c);
    box(m, V(0, 1.44, 0.09), V(0.37, 0.24, 0.2), LEATHER);
    box(m, V(0, 1.295, -0.185), V(0.17, 0.04, 0.03), LEATHER);
    for (int side = -1; side <= 1; side += 2)
        box(m, V(0.085 * side, 1.42, -0.18), V(0.04, 0.06, 0.02), 0x453c3a);
    rod(m, V(0, 1.53, 0), V(0, 1.58, 0), 0.43, 0.3, 10, STRAW);
    rod(m, V(0, 1.57, 0), V(0, 1.63, 0), 0.225, 0.215, 10, 0xb5523b);
    rod(m, V(0, 1.63, 0), V(0, 1.75, 0), 0.21, 0.17, 10, STRAW);
}

static void build(rig *r)
{
    mesh *m = &r->body;
    box(m, V(0, 0.77, 0), V(0.5, 0.24, 0.32), DENIM);
    bone(r, "hips", NO_BONE, V(0, 0.75, 0));
    box(m, V(0, 1.01, 0), V(0.48, 0.38, 0.28), SHIRT);
    box(m, V(0, 0.96, 0), V(0.32, 0.2, 0.31), DENIM);
    for (int side = -1; side <= 1; side += 2) {
        box(m, V(0.125 * side, 1.135, 0), V(0.07, 0.15, 0.31), DENIM);
        box(m, V(0.125 * side, 1.05, -0.16), V(0.04, 0.04, 0.02), STRAW);
    }
    bone(r, "chest", HIPS, V(0, 0.86, 0));
    head(m);
    bone(r, "head", CHEST, V(0, 1.2, 0));
    for (int side = -1; side <= 1; side += 2) {
        rod(m, V(0.3 * side, 1.19, 0), V(0.335 * side, 0.91, 0), 0.1, 0.09, 6, SHIRT);
        bone(r, side < 0 ? "left_arm" : "right_arm", CHEST, V(0.29 * side, 1.13, 0));
        rod(m, V(0.33 * side, 0.96, 0), V(0.35 * side, 0.75, 0), 0.07, 0.06, 6, FLESH);
        box(m, V(0.355 * side, 0.7, 0), V(0.12, 0.13, 0.13), FLESH);
        bone(r, side < 0 ? "left_forearm" : "right_forearm", LIMB(ARM, side),
             V(0.33 * side, 0.93, 0));
    }
    for (int side = -1; side <= 1; side += 2) {
        box(m, V(0.13 * side, 0.54, 0), V(0.215, 0.38, 0.24), DENIM);
        bone(r, side < 0 ? "left_thigh" : "right_thigh", HIPS, V(0.13 * side, 0.7, 0));
        box(m, V(0.13 * side, 0.31, 0), V(0.19, 0.26, 0.21), DENIM);
        box(m, V(0.13 * side, 0.16, 0), V(0.205, 0.12, 0.225), LEATHER);
        box(m, V(0.13 * side, 0.05, -0.04), V(0.205, 0.1, 0.31), LEATHER);
        bone(r, side < 0 ? "left_shin" : "right_shin", LIMB(THIGH, side), V(0.13 * side, 0.4, 0));
    }
}

static void arm(pose *p, int side, double forward, double outward, double bend)
{
    p->turns[LIMB(ARM, side)] = V(forward, 0, outward * side);
    p->turns[LIMB(FOREARM, side)] = V(bend, 0, 0);
}

static void leg(pose *p, int side, double forward, double bend)
{
    p->turns[LIMB(THIGH, side)] = V(forward, 0, 0);
    p->turns[LIMB(SHIN, side)] = V(-bend, 0, 0);
}

// Lowers the hips until a foot is on the ground.
static void plant(pose *p)
{
    double reach = 0;
    for (int side = -1; side <= 1; side += 2) {
        double thigh = p->turns[LIMB(THIGH, side)].x, shin = thigh + p->turns[LIMB(SHIN, side)].x;
        reach = fmax(reach, THIGH_LENGTH * cycle(0.25 + thigh / 360) +
                                SHIN_LENGTH * cycle(0.25 + shin / 360));
    }
    p->shift.y += (float)(reach - THIGH_LENGTH - SHIN_LENGTH);
}

static void idle(pose *p, double t)
{
    double breath = cycle(t);
    p->turns[CHEST] = V(1.5 * breath, 0, 0);
    p->turns[HEAD] = V(-2 * breath, 9 * cycle(t + 0.3), 0);
    for (int side = -1; side <= 1; side += 2) {
        arm(p, side, 2 * breath, 4 + 2 * breath, 10);
        leg(p, side, 5 - 3 * breath, 9 - 5 * breath);
    }
    plant(p);
}

// A knee bends most as its leg comes forward.
static void stride(pose *p, double t, double swing, double knee, double elbow, double lean)
{
    for (int side = -1; side <= 1; side += 2) {
        double forward = side * cycle(t), lift = fmax(side * cycle(t + 0.3), 0);
        leg(p, side, swing * forward + knee * 0.2, knee * (0.15 + lift));
        arm(p, side, -swing * forward, 6, elbow - 12 * forward);
    }
    p->turns[HIPS] = V(0, 0.15 * swing * cycle(t), 0);
    p->turns[CHEST] = V(-lean, -0.35 * swing * cycle(t), 0);
    p->turns[HEAD] = V(0.7 * lean, 0.2 * swing * cycle(t), 0);
}

static void walk(pose *p, double t)
{
    stride(p, t, 28, 42, 20, 3);
    plant(p);
}

static void run(pose *p, double t)
{
    stride(p, t, 48, 85, 75, 14);
    p->shift.y = (float)(0.04 * cycle(2 * t - 0.15));
}

static void jump(pose *p, double t)
{
    double up = ramp(0, 0.7, t);
    leg(p, -1, 15 + 50 * up, 25 + 60 * up);
    leg(p, 1, -20 * up, 15 + 25 * up);
    arm(p, -1, -35 * up, 25 * up, 30);
    arm(p, 1, 125 * up, 20 * up, 35);
    p->turns[CHEST] = V(-6 * up, 0, 0);
    p->turns[HEAD] = V(12 * up, 0, 0);
}

static void fall(pose *p, double t)
{
    for (int side = -1; side <= 1; side += 2) {
        leg(p, side, 18 - side * (14 + 7 * cycle(t)), 32);
        arm(p, side, 10 * side * cycle(t), 85 + 14 * cycle(t + 0.25), 25);
    }
    p->turns[HEAD] = V(-12, 0, 0);
}

// He draws back his right arm, and sweeps it across.
static void swing(pose *p, double t)
{
    double back = swell(0, 0.25, 0.5, t), across = swell(0.25, 0.5, 1, t), both = back + across;
    p->turns[HIPS] = V(0, -12 * back + 16 * across, 0);
    p->turns[CHEST] = V(6 * back - 14 * across, -32 * back + 36 * across, 0);
    p->turns[HEAD] = V(8 * across, 34 * back - 42 * across, 0);
    arm(p, 1, 0, 0, 10 + 60 * back);
    p->turns[LIMB(ARM, 1)] = V(120 * back + 80 * across, -60 * back + 15 * across, 4);
    arm(p, -1, 25 * back - 35 * across, 4 + 15 * both, 10 + 40 * both);
    leg(p, -1, 5 + 25 * both, 9 + 25 * both);
    leg(p, 1, 5 - 17 * both, 9 + 10 * both);
    plant(p);
}

static void hurt(pose *p, double t)
{
    double blow = swell(0, 0.25, 1, t);
    p->turns[CHEST] = V(20 * blow, 0, 5 * blow);
    p->turns[HEAD] = V(18 * blow, 0, 0);
    for (int side = -1; side <= 1; side += 2) {
        arm(p, side, 40 * blow, 4 + 30 * blow, 10 + 55 * blow);
        leg(p, side, 5 + 22 * blow, 9 + 30 * blow);
    }
    p->shift.z = (float)(0.1 * blow);
    plant(p);
}

// He topples onto his back, and lifts his head enough for the brim of his hat.
static void die(pose *p, double t)
{
    double down = ramp(0.1, 0.65, t), kick = swell(0.35, 0.65, 1, t);
    p->turns[HIPS] = V(84 * down, 0, 0);
    p->turns[HEAD] = V(20 * swell(0, 0.2, 0.6, t) - 14 * down, 20 * ramp(0.7, 1, t), 0);
    for (int side = -1; side <= 1; side += 2) {
        arm(p, side, 60 * swell(0, 0.4, 0.9, t), 4 + 65 * down, 10);
        leg(p, side, 5 + (30 + 8 * side) * kick, 9 + 20 * kick);
    }
    p->shift = V(0, -0.58 * down * down, 0.45 * down);
}

static void cheer(pose *p, double t)
{
    double up = fmax(cycle(t), 0), crouch = fmax(-cycle(t), 0);
    for (int side = -1; side <= 1; side += 2) {
        arm(p, side, 15, 115 + 18 * cycle(t), 20);
        leg(p, side, 5 + 30 * crouch, 9 + 55 * crouch + 20 * up);
    }
    p->turns[HEAD] = V(10 + 6 * cycle(t), 0, 0);
    plant(p);
    p->shift.y += (float)(0.22 * up);
}

// On a seat 0.3 m high, with his hands out to steer.
static void sit(pose *p, double t)
{
    for (int side = -1; side <= 1; side += 2) {
        leg(p, side, 88, 78);
        arm(p, side, 42 + 2 * cycle(t), -8, 38);
    }
    p->turns[CHEST] = V(-4 + 1.5 * cycle(t), 0, 0);
    p->shift.y = -0.29f;
}

void write_farmer(void)
{
    rig r = {0};
    build(&r);
    clip(&r, "idle", 3, idle);
    clip(&r, "walk", 0.85, walk);
    clip(&r, "run", 0.6, run);
    clip(&r, "jump", 0.35, jump);
    clip(&r, "fall", 0.6, fall);
    clip(&r, "swing", 0.5, swing);
    clip(&r, "hurt", 0.4, hurt);
    clip(&r, "die", 1, die);
    clip(&r, "cheer", 0.7, cheer);
    clip(&r, "sit", 2, sit);
    save_rig("farmer.glb", &r);
}

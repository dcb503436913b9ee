#include "lamps.h"

static float on_curve(lamp_curve curve, float t, bool rising) {
    switch (curve) {
    case CURVE_LINEAR:
        return t;
    case CURVE_SINE:
        return sinf(t * FULL_TURN / 4);
    case CURVE_SMOOTH:
        return (1 - cosf(t * FULL_TURN / 2)) / 2;
    default:
        return rising;
    }
}

static float pulse(const level_lamp *lamp, double seconds) {
    float period = lamp->rise + lamp->on + lamp->fall + lamp->off;
    if (period <= 0) return 1;
    float time = (float)fmod(seconds, period);
    if (time < lamp->rise) return on_curve(lamp->curve, time / lamp->rise, true);
    time -= lamp->rise + lamp->on;
    if (time < 0) return 1;
    return time < lamp->fall ? on_curve(lamp->curve, 1 - time / lamp->fall, false) : 0;
}

// The mean time in one state of a flickering lamp.
static float mean_spell(float least, float stays) {
    return least + 1 / (fmaxf(1 - saturate(stays), 1e-3f) * DEMO_FRAMES_PER_SECOND);
}

// A frame cannot depend on those before it, so time is cut into spells, each on or off by lot.
static float flicker(const level_lamp *lamp, int seed, double seconds) {
    float on = mean_spell(lamp->on, lamp->stays_on), off = mean_spell(lamp->off, lamp->stays_off);
    int spell = (int)fmod(seconds / fminf(on, off), 1 << 30);
    return (float)demo_noise(spell, seed, 0, 1000) < 1000 * on / (on + off);
}

static float brightness(const level_lamp *lamp, int seed, double seconds) {
    if (seconds < 0) return 0;
    if (lamp->kind == LAMP_PULSING) return pulse(lamp, seconds);
    if (lamp->kind == LAMP_FLICKERING) return flicker(lamp, seed, seconds);
    return seconds < lamp->rise ? on_curve(lamp->curve, (float)seconds / lamp->rise, true) : 1;
}

size_t lamps_shine(const portal_level *level, double seconds, rst_light *lights) {
    size_t count = 0;
    for (uint32_t i = 0; i < level->lamp_count; i++) {
        const level_lamp *lamp = &level->lamps[i];
        double age = seconds - lamp->delay;
        float share = brightness(lamp, (int)i, age);
        if (share <= 0 || lamp->light.radius <= 0) continue;
        rst_light light = lamp->light;
        light.color =
            color_of(vec_scale(vec(light.color.r, light.color.g, light.color.b), share / 255));
        if (lamp->period != 0 && vec_length(lamp->axis) > 0)
            light.direction =
                vec_turn(light.direction, lamp->axis, FULL_TURN * phase_of(age, lamp->period));
        lights[count++] = light;
    }
    return count;
}

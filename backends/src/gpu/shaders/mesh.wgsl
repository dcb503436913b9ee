// Meshes. raster/shader.rs has the constants that say what the fragment stage does.

struct Draw {
    to_clip: mat4x4f,
    to_world: mat4x4f,
    planes: mat3x4f,
    darkness: vec4f,
    tint: vec4f,
    // For the fragment stage, which has the meaning of each.
    numbers: vec3f,
}

// As in core/src/mesh/lamp.rs, which has the same formulas.
struct Lamp {
    position: vec3f,
    radius: f32,
    direction: vec3f,
    cosine: f32,
    color: vec3f,
}

@group(0) @binding(0) var<uniform> draw: Draw;
@group(0) @binding(1) var<uniform> lamps: array<Lamp, MAX_LAMPS>;
// A word for each row: its left end, and above that its right.
@group(0) @binding(2) var<uniform> spans: array<vec4u, MAX_SPANS / 4>;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var sampling: sampler;

struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat, either) numbers: vec3f,
    @location(3) heights: vec3f,
}

const GLOW = 384.0;

fn strength(lamp: Lamp, place: vec3f) -> f32 {
    let offset = place - lamp.position;
    let squared = dot(offset, offset);
    let radius = lamp.radius;
    if squared >= radius * radius {
        return 0.0;
    }
    if lamp.cosine < -1.5 {
        return 1.0 - squared / (radius * radius);
    }
    let far = sqrt(squared);
    let aim = dot(offset, lamp.direction) / max(far, 1e-20);
    if far > radius / 2.0 {
        return (radius - far) / (0.75 * radius) * (aim - lamp.cosine) / (1.0 - lamp.cosine);
    }
    if far > GLOW {
        let edge = lamp.cosine * (far - GLOW) / (radius / 2.0 - GLOW);
        return (radius - far) / (radius - GLOW) * (aim - edge) / (1.0 - edge);
    }
    return 1.0 + min(aim, 0.0);
}

fn shaded(position: vec3f, color: vec4f, uv: vec2f) -> Varyings {
    let point = vec4f(position, 1.0);
    let place = (draw.to_world * point).xyz;
    var light = vec3f();
    // The list has an end, and no count: given one, Mesa's CPU driver compiles the shader for each draw.
    for (var index = 0; index < MAX_LAMPS; index++) {
        let lamp = lamps[index];
        if lamp.radius < 0.0 {
            break;
        }
        light += trunc(lamp.color * max(strength(lamp, place), 0.0));
    }
    let lit = min(color + vec4f(light / 255.0, 0.0), vec4f(1.0));
    let shade = max(lit - draw.darkness, vec4f()) * draw.tint;
    return Varyings(draw.to_clip * point, shade, uv, draw.numbers, point * draw.planes);
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) color: vec4f, @location(2) uv: vec2f) -> Varyings {
    return shaded(position, color, uv);
}

@fragment
fn fragment(
    @builtin(position) pixel: vec4f,
    @location(0) shade: vec4f,
    @location(1) uv: vec2f,
    // As a varying, since Mesa's CPU driver reads a uniform once for each pixel.
    @location(2) @interpolate(flat, either) numbers: vec3f,
    @location(3) heights: vec3f,
) -> @location(0) vec4f {
    // A pixel whose alpha is below this is dropped.
    let threshold = numbers.x;
    // 0 if the colour is to be multiplied by its alpha, and else 1.
    let least_scale = numbers.y;
    // The row of the first span.
    let top = numbers.z;

    var texel = vec4f(1.0);
    if TEXTURED {
        texel = textureSample(picture, sampling, uv);
    }
    let alpha = texel.a * shade.a;
    var color = texel.rgb * shade.rgb;
    if DIVIDED {
        color *= 1.0 / max(texel.a, 1.0 / 255.0);
    } else if BLENDED {
        color *= max(shade.a, least_scale);
    }
    var dropped = TESTED && alpha < threshold;
    if SPANS {
        // A pixel that is run only for its neighbours' derivatives may be in a row with no span.
        let place = u32(i32(pixel.y - top)) % MAX_SPANS;
        let ends = spans[place / 4u][place % 4u];
        let column = i32(pixel.x);
        dropped |= (column < i32(ends & 0xffffu)) | (column >= i32(ends >> 16u));
    }
    if PLANES {
        dropped |= min(min(heights.x, heights.y), heights.z) < 0.0;
    }
    if (TESTED || SPANS || PLANES) && dropped {
        discard;
    }
    return vec4f(color, select(1.0, alpha, BLENDED));
}

// Meshes. `TEXTURED`, `TRANSLUCENT`, `TESTED`, `SPANS` and `PLANES` say what the fragment stage does.

struct Draw {
    to_clip: mat4x4f,
    to_world: mat4x4f,
    planes: mat3x4f,
    darkness: vec4f,
    tint: vec4f,
    // A pixel whose alpha is below this is dropped.
    threshold: f32,
    // 1 for a solid.
    least_alpha: f32,
    premultiplied: u32,
    // What a row gains to become the place of its span.
    first_span: i32,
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
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var sampling: sampler;
// The four bytes of a span are a texel.
@group(2) @binding(0) var spans: texture_2d<f32>;

struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) heights: vec3f,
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

@vertex
fn vertex(@location(0) position: vec3f, @location(1) color: vec4f, @location(2) uv: vec2f) -> Varyings {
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
    return Varyings(draw.to_clip * point, max(lit - draw.darkness, vec4f()) * draw.tint, uv, point * draw.planes);
}

@fragment
fn fragment(
    @builtin(position) pixel: vec4f,
    @location(0) shade: vec4f,
    @location(1) uv: vec2f,
    @location(2) heights: vec3f,
) -> @location(0) vec4f {
    var texel = vec4f(1.0);
    if TEXTURED {
        texel = textureSample(picture, sampling, uv);
    }
    var color = vec4f(texel.rgb * shade.rgb, 1.0);
    var dropped = false;
    if TRANSLUCENT {
        let alpha = texel.a * shade.a;
        let scale = select(1.0 / max(texel.a, 1.0 / 255.0), shade.a, draw.premultiplied != 0u);
        color = vec4f(color.rgb * scale, max(alpha, draw.least_alpha));
        dropped = TESTED && alpha < draw.threshold;
    }
    if SPANS {
        let place = i32(pixel.y) + draw.first_span;
        let bytes = textureLoad(spans, vec2i(place & (SPAN_COLUMNS - 1), place >> SPAN_SHIFT), 0);
        let ends = bytes.xz * 255.0 + bytes.yw * 65280.0;
        dropped |= (pixel.x < ends.x) | (pixel.x > ends.y);
    }
    if PLANES {
        dropped |= min(min(heights.x, heights.y), heights.z) < 0.0;
    }
    if (TESTED || SPANS || PLANES) && dropped {
        discard;
    }
    return color;
}

// What the compositor reads. records.rs writes these layouts, and variant.rs the constants.

struct Parameters {
    // Where each part of this dispatch starts in the frame's words.
    bins: u32,
    commands: u32,
    entries: u32,
    lookups: u32,
    axes: u32,
    // In cells of four pixels. The start may be negative, modulo 2^32.
    target_start: u32,
    target_stride: u32,
    // The rows of the target that its binding shows.
    target_top: u32,
    target_bottom: u32,
    // Where the frame's words start in the mirror, modulo 2^32.
    mirrored_words: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(3) var<storage, read> masks: array<u32>;
@group(0) @binding(4) var<storage, read> tables: array<u32>;
@group(0) @binding(5) var<storage, read_write> cells: array<Cell>;

fn record(at: u32) -> vec4<u32> {
    return vec4(word(at), word(at + 1u), word(at + 2u), word(at + 3u));
}

// One bit for each of an invocation's rows, which start at `first`, from `top` up to `bottom`.
fn rows_between(top: u32, bottom: u32, first: u32) -> u32 {
    let edges = clamp(vec2<i32>(vec2(top, bottom) - first), vec2(0), vec2(i32(ROWS)));
    let above = (vec2(1u) << vec2<u32>(edges)) - 1u;
    return above.y & ~above.x;
}

// A command's first record, as it bears on one invocation's pixels.
struct Head {
    // One bit for each row that it covers, and 0xff in the byte of each column.
    rows: u32,
    columns: u32,
    // For an unscaled source: the lowest texel that the first row shows, the texels from one row to
    // the next, and whether the columns run backward.
    texel: u32,
    step: u32,
    backward: bool,
    // For a plain command: the key in every byte, with a mask of all ones if there is no key; and
    // the lookup's number in every byte.
    key: u32,
    unkeyed: u32,
    lookup: u32,
}

fn read_head(at: u32, corner: vec2<u32>) -> Head {
    let fields = record(at);
    var head: Head;
    let own = corner.x + vec4(0u, 1u, 2u, 3u);
    let inside = (own >= vec4(fields.x & 0x7fffu)) & (own <= vec4(fields.y & 0x7fffu));
    head.columns = pack_bytes(select(vec4(0u), vec4(255u), inside));
    let rows = rows_between((fields.x >> 16u) & 0x7fffu, ((fields.y >> 16u) & 0x7fffu) + 1u, corner.y);
    head.rows = select(0u, rows, head.columns != 0u);
    head.backward = (fields.y & HEAD_FLAG) != 0u;
    head.step = u32(i32(fields.w) >> 16u) * 4u;
    head.texel = fields.z + corner.y * head.step + select(corner.x, 0u - corner.x - 3u, head.backward);
    head.key = (fields.w & 255u) * 0x01010101u;
    head.unkeyed = select(0xffffffffu, 0u, ((fields.x >> 16u) & HEAD_FLAG) != 0u);
    head.lookup = ((fields.w >> 8u) & 255u) * 0x01010101u;
    return head;
}

struct Sampler {
    // The texel at the rectangle's corner, and the texels from one row to the next.
    corner: u32,
    stride: u32,
    size: vec2<i32>,
    // The size of a texel is 2^size_shift bytes.
    size_shift: u32,
    lookup: u32,
    repeats: bool,
    zoomed: bool,
    // Zero for nearest sampling.
    sharpness: vec2<i32>,
    origin: vec2<u32>,
    per_x: vec2<u32>,
    per_y: vec2<u32>,
    axes: vec2<u32>,
}

fn read_sampler(at: u32) -> Sampler {
    let first = record(at);
    let u = record(at + 4u);
    let v = record(at + 8u);
    var source: Sampler;
    source.corner = first.x;
    source.stride = (first.y & 0xffffu);
    source.sharpness = vec2(i32(first.y >> 16u & 255u), i32(first.y >> 24u));
    source.size = vec2(i32(first.z & 0xffffu), i32(first.z >> 16u));
    source.size_shift = first.w & 3u;
    source.repeats = (first.w & SAMPLER_REPEATS) != 0u;
    source.zoomed = (first.w & SAMPLER_ZOOMED) != 0u;
    source.lookup = parameters.lookups + (first.w >> 8u) * 256u;
    source.origin = vec2(u.x, v.x);
    source.per_x = vec2(u.y, v.y);
    source.per_y = vec2(u.z, v.z);
    source.axes = vec2(u.w, v.w) + parameters.axes;
    return source;
}

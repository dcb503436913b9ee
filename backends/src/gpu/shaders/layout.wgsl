// What the compositor reads. records.rs writes these layouts, and variant.rs the constants.

struct Parameters {
    // Where each part of this dispatch starts: the first two in `records`, the rest in `words`.
    bins: u32,
    commands: u32,
    entries: u32,
    lookups: u32,
    axes: u32,
    // In cells of four pixels. The start may be negative, modulo 2^32.
    target_start: u32,
    target_stride: u32,
    target_height: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
// Two views of the frame's data.
@group(0) @binding(1) var<storage, read> records: array<vec4<u32>>;
@group(0) @binding(2) var<storage, read> words: array<u32>;
@group(0) @binding(3) var<storage, read> sources: array<u32>;
@group(0) @binding(4) var<storage, read> masks: array<u32>;
@group(0) @binding(5) var<storage, read> tables: array<u32>;
@group(0) @binding(6) var<storage, read_write> cells: array<Cell>;

// A command's first record, as it bears on one invocation's four columns.
struct Head {
    // The command is a plain copy of keyed indices, and needs no second record.
    plain: bool,
    // Its rows, both included.
    top: u32,
    bottom: u32,
    // 0xff in the byte of each column that it covers.
    columns: u32,
    // For an unscaled source: the lowest texel that the four columns show on row 0, the texels
    // from one row to the next, and whether the columns run backward.
    texel: u32,
    step: u32,
    backward: bool,
    // For a plain command: the key in every byte, with a mask of all ones if there is no key; and
    // one more than the lookup's number, in every byte.
    key: u32,
    unkeyed: u32,
    owner: u32,
}

fn read_head(at: u32, x: u32) -> Head {
    let record = records[at];
    var head: Head;
    head.plain = (record.x & HEAD_FLAG) != 0u;
    head.backward = (record.y & HEAD_FLAG) != 0u;
    head.top = (record.x >> 16u) & 0x7fffu;
    head.bottom = (record.y >> 16u) & 0x7fffu;
    let own = x + vec4(0u, 1u, 2u, 3u);
    let inside = (own >= vec4(record.x & 0x7fffu)) & (own <= vec4(record.y & 0x7fffu));
    head.columns = pack_bytes(select(vec4(0u), vec4(255u), inside));
    head.texel = record.z + select(x, 0u - x - 3u, head.backward);
    head.step = u32(i32(record.w) >> 16u) * 4u;
    head.key = (record.w & 255u) * 0x01010101u;
    head.unkeyed = select(0xffffffffu, 0u, (record.x >> 16u & HEAD_FLAG) != 0u);
    head.owner = (record.w >> 8u & 255u) * 0x01010101u;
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
    let first = records[at];
    let u = records[at + 1u];
    let v = records[at + 2u];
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

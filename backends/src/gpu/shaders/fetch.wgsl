// Samples for four pixels side by side. A texel is read only for a pixel that is wanted, so no read
// leaves its image.

struct Samples {
    values: vec4<u32>,
    present: vec4<bool>,
}

fn load_texels(in_mask: bool, at: vec4<u32>, wanted: vec4<bool>) -> vec4<u32> {
    if in_mask {
        var found = vec4(0u);
        if wanted.x { found.x = masks[at.x]; }
        if wanted.y { found.y = masks[at.y]; }
        if wanted.z { found.z = masks[at.z]; }
        if wanted.w { found.w = masks[at.w]; }
        return found;
    }
    return vec4(
        source_if(wanted.x, at.x), source_if(wanted.y, at.y),
        source_if(wanted.z, at.z), source_if(wanted.w, at.w));
}

fn load_words(at: vec4<u32>, wanted: vec4<bool>, otherwise: vec4<u32>) -> vec4<u32> {
    let found = vec4(
        word_if(wanted.x, at.x), word_if(wanted.y, at.y),
        word_if(wanted.z, at.z), word_if(wanted.w, at.w));
    return select(otherwise, found, wanted);
}

// The samples of the plain commands' indices, in the columns that have 0xff in `claimed`.
fn plain_samples(indices: u32, lookups: u32, claimed: u32, otherwise: vec4<u32>) -> vec4<u32> {
    let at = parameters.lookups + unpack_bytes(lookups) * 256u + unpack_bytes(indices);
    return load_words(at, unpack_bytes(claimed) != vec4(0u), otherwise);
}

// The four byte texels of an unscaled source on one of the invocation's rows, in two loads at most.
// `columns` has 0xff for each one that is wanted.
fn direct_bytes(head: Head, row: u32, columns: u32) -> u32 {
    let at = head.texel + row * head.step;
    let shift = (head.texel & 3u) * 8u;
    let in_first = select(0xffffffffu >> shift, 0xffffffffu << shift, head.backward);
    let first = source_if((columns & in_first) != 0u, at >> 2u);
    let second = source_if((columns & ~in_first) != 0u, (at + 4u) >> 2u);
    // In two steps, since a shift by 32 is none.
    let found = (first >> shift) | ((second << 1u) << (31u - shift));
    return select(found, reverse_bytes(found), head.backward);
}

fn direct_colors(head: Head, row: u32, wanted: vec4<bool>) -> vec4<u32> {
    let order = select(vec4(0u, 1u, 2u, 3u), vec4(3u, 2u, 1u, 0u), head.backward);
    return load_texels(false, head.texel + row * head.step + order, wanted);
}

// The samples at these offsets from a sampler's corner.
fn tap(source: Sampler, in_mask: bool, offsets: vec4<u32>, wanted: vec4<bool>) -> vec4<u32> {
    let bytes = (source.corner + offsets) << vec4(source.size_shift);
    let texels = load_texels(in_mask, bytes >> vec4(2u), wanted) >> ((bytes & vec4(3u)) * 8u);
    // An index with coverage has a second byte, which is zero where it is absent.
    let absent = vec4(source.size_shift == 1u) & ((texels & vec4(0xff00u)) == vec4(0u));
    let is_color = source.size_shift == 2u;
    let looked_up = wanted & !absent & vec4(!is_color);
    return load_words(source.lookup + (texels & vec4(255u)), looked_up, select(vec4(0u), texels, wanted & vec4(is_color)));
}

// Texels along one axis: the nearest, or the two that are mixed and the weight of the second.
struct Taps {
    first: vec4<u32>,
    second: vec4<u32>,
    weight: vec4<u32>,
    inside: vec4<bool>,
}

fn taps(positions: vec4<i32>, size: i32, repeats: bool, sharpness: i32) -> Taps {
    var nearest = positions >> vec4(16u);
    if uses(REPEATS) && repeats {
        nearest = vec4<i32>(vec4<u32>(nearest) % u32(size));
    }
    var found: Taps;
    found.inside = vec4<u32>(nearest) < vec4(u32(size));
    found.first = vec4<u32>(nearest);
    if uses(FILTERS) && sharpness != 0 {
        let fraction = (positions - 32768) & vec4(65535);
        let first = nearest - (fraction >> vec4(15u));
        let last = vec4(size - 1);
        found.first = vec4<u32>(select(first, select(vec4(0), last, repeats), first < vec4(0)));
        found.second = vec4<u32>(select(first + 1, select(last, vec4(0), repeats), first >= last));
        let steep = clamp((fraction - 32768) * sharpness + 32768, vec4(0), vec4(65536));
        found.weight = vec4<u32>(steep) >> vec4(8u);
    }
    return found;
}

// The places of four columns: the same for every row of a command.
fn column_places(source: Sampler, x: u32, wanted: vec4<bool>) -> vec4<u32> {
    let own = x + vec4(0u, 1u, 2u, 3u);
    return load_words(source.axes.x + own, wanted & vec4(source.zoomed), own);
}

fn sample(source: Sampler, in_mask: bool, columns: vec4<u32>, y: u32, wanted: vec4<bool>) -> Samples {
    let row = select(y, word_if(source.zoomed, source.axes.y + y), source.zoomed);
    let start = source.origin + source.per_y * row;
    let sharpness = select(source.sharpness, vec2(0), in_mask);
    let u = taps(vec4<i32>(start.x + source.per_x.x * columns), source.size.x, source.repeats, sharpness.x);
    let v = taps(vec4<i32>(start.y + source.per_x.y * columns), source.size.y, source.repeats, sharpness.y);
    let present = wanted & u.inside & v.inside;
    var values = tap(source, in_mask, u.first + v.first * source.stride, present);
    if uses(FILTERS) && sharpness.x != 0 {
        let upper_right = tap(source, in_mask, u.second + v.first * source.stride, present);
        let lower_left = tap(source, in_mask, u.first + v.second * source.stride, present);
        let lower_right = tap(source, in_mask, u.second + v.second * source.stride, present);
        let upper = mix_pixels(values, upper_right, u.weight);
        values = mix_pixels(upper, mix_pixels(lower_left, lower_right, u.weight), v.weight);
    }
    return Samples(values, present);
}

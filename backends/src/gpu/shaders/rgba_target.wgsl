// An invocation's pixels on an RGBA target.

alias Cell = vec4<u32>;

fn filled_cell(color: u32) -> Cell {
    return vec4(color);
}

// A cell with the plain commands' indices laid on it, in the columns that have 0xff in `claimed`.
fn with_plain(cell: Cell, indices: u32, lookups: u32, claimed: u32) -> Cell {
    return plain_samples(indices, lookups, claimed, cell);
}

fn combine(below: Cell, command: vec4<u32>, extra: u32, samples: Samples, mask: vec4<u32>) -> Cell {
    let flags = command.x;
    var present = samples.present;
    if (flags & SKIPS_ZERO) != 0u { present &= samples.values != vec4(0u); }
    var source = samples.values;
    if (flags & SILHOUETTE) != 0u { source = alpha(source) * 0x01010101u; }
    if uses(TINTS) { source = modulate(source, vec4(command.y)); }
    if uses(MASKS) { source = scale(source, mask); }

    let blend = flags & BLEND_BITS;
    var kept = select(255u - alpha(source), 255u - mask, blend == REPLACE);
    if blend == ADD { kept = vec4(255u); }
    var result = add(source, scale(below, kept));
    if uses(MULTIPLIES) && blend == MULTIPLY {
        result = modulate(below, add(source, kept * 0x01010101u));
    }
    return select(below, result, present);
}

// An invocation's pixels on an indexed target: four to a word.

alias Cell = u32;

fn filled_cell(color: u32) -> Cell {
    return (color & 255u) * 0x01010101u;
}

// A cell with the plain commands' indices laid on it, in the columns that have 0xff in `claimed`.
fn with_plain(cell: Cell, indices: u32, lookups: u32, claimed: u32) -> Cell {
    if uses(REMAPS) {
        return pack_bytes(plain_samples(indices, lookups, claimed, unpack_bytes(cell)) & vec4(255u));
    }
    return (cell & ~claimed) | (indices & claimed);
}

fn combine(cell: Cell, command: vec4<u32>, extra: u32, samples: Samples, mask: vec4<u32>) -> Cell {
    let flags = command.x;
    var present = samples.present & ((alpha(samples.values) & mask) >= vec4(128u));
    var result = select(samples.values, vec4(command.y), (flags & SILHOUETTE) != 0u) & vec4(255u);
    let below = unpack_bytes(cell);
    if uses(TABLES) && (flags & BLEND_BITS) == TABLE {
        // The table's first byte, the command's row, the table's rows, and the result to skip.
        let table = record(extra);
        let rows = table.y + result;
        present &= rows < vec4(table.z);
        let at = table.x + rows * 256u + below;
        var found = vec4(0u);
        if present.x { found.x = tables[at.x >> 2u]; }
        if present.y { found.y = tables[at.y >> 2u]; }
        if present.z { found.z = tables[at.z >> 2u]; }
        if present.w { found.w = tables[at.w >> 2u]; }
        result = (found >> ((at & vec4(3u)) * 8u)) & vec4(255u);
        present &= result != vec4(table.w);
    }
    return pack_bytes(select(below, result, present));
}

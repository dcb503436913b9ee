// An invocation's pixels on an RGBA target.
//
// A plain command only notes each pixel's index and lookup, four to a word. The colour is looked up
// when it is needed, so a pixel that is drawn over again costs no lookup.

alias Cell = vec4<u32>;

var<private> colors: array<vec4<u32>, ROWS>;
var<private> indices: array<u32, ROWS>;
// In each byte, one more than the number of the index's lookup; or zero if `colors` is up to date.
var<private> owners: array<u32, ROWS>;

fn start_row(row: u32, cell: Cell) {
    colors[row] = cell;
}

fn filled_cell(color: u32) -> Cell {
    return vec4(color);
}

fn write_plain(row: u32, head: Head, texels: u32, covered: u32) {
    indices[row] = (indices[row] & ~covered) | (texels & covered);
    owners[row] = (owners[row] & ~covered) | (head.owner & covered);
}

// A row's colours, up to date where they are wanted.
fn resolved(row: u32, wanted: vec4<bool>) -> vec4<u32> {
    if !uses(BYTES) { return colors[row]; }
    let owner = unpack_bytes(owners[row]);
    let at = parameters.lookups + (owner - 1u) * 256u + unpack_bytes(indices[row]);
    return load_words(at, wanted & (owner != vec4(0u)), colors[row]);
}

fn finished_row(row: u32) -> Cell {
    return resolved(row, vec4(true));
}

fn combine(row: u32, command: vec4<u32>, extra: u32, samples: Samples, mask: vec4<u32>) {
    let flags = command.x;
    var present = samples.present;
    if (flags & SKIPS_ZERO) != 0u { present &= samples.values != vec4(0u); }
    var source = samples.values;
    if (flags & SILHOUETTE) != 0u { source = alpha(source) * 0x01010101u; }
    if uses(TINTS) { source = modulate(source, vec4(command.y)); }
    if uses(MASKS) { source = scale(source, mask); }

    let below = resolved(row, present);
    let blend = flags & BLEND_BITS;
    var kept = select(255u - alpha(source), 255u - mask, blend == REPLACE);
    if blend == ADD { kept = vec4(255u); }
    var result = add(source, scale(below, kept));
    if uses(MULTIPLIES) && blend == MULTIPLY {
        result = modulate(below, add(source, kept * 0x01010101u));
    }
    colors[row] = select(below, result, present);
    if uses(BYTES) { owners[row] &= ~pack_bytes(select(vec4(0u), vec4(255u), present)); }
}

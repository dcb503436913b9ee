// The compositor. A workgroup owns one bin, and each invocation four columns by ROWS rows of it.
//
// A plain command only copies keyed, opaque indices, so nothing before it matters where it draws.
// A first pass finds each pixel's last plain command, four pixels to a word. A second runs the
// other commands in order, each only on the pixels that no later plain one has claimed.
//
// Drivers on the CPU run both sides of every branch, masked, and skip only the later turns of a
// loop. So each pass has loops of its own, and they test at their ends.

// By row, in the byte of each column: one more than the place of the last plain command among the
// bin's entries, or zero; that command's index; and its lookup.
var<private> depths: array<u32, ROWS>;
var<private> indices: array<u32, ROWS>;
var<private> lookups: array<u32, ROWS>;
var<private> pixels: array<Cell, ROWS>;

fn uses(feature: u32) -> bool {
    return (FEATURES & feature) != 0u;
}

fn draw_plain(head: Head, place: u32) {
    let depth = (place + 1u) * 0x01010101u;
    for (var row = 0u; row < ROWS; row++) {
        let columns = select(0u, head.columns, (head.rows & (1u << row)) != 0u);
        let texels = direct_bytes(head, row, columns);
        let covered = columns & (set_bytes(texels ^ head.key) | head.unkeyed);
        depths[row] ^= (depths[row] ^ depth) & covered;
        indices[row] ^= (indices[row] ^ texels) & covered;
        lookups[row] ^= (lookups[row] ^ head.lookup) & covered;
    }
}

// 0xff for each of a row's columns that no plain command after this place has claimed.
fn unclaimed(row: u32, place: u32) -> u32 {
    if !uses(PLAIN) { return 0xffffffffu; }
    // Depths are below 128, so the top bit of each byte is free to show a borrow.
    return spread_top_bits((place * 0x01010101u | 0x80808080u) - depths[row]);
}

fn draw_any(head: Head, at: u32, corner: vec2<u32>, place: u32) {
    // The flags, the colour, the lookup's number, and where its further records start: those of
    // its source, its mask and its table, if it has them.
    let command = record(at + 4u);
    let kind = command.x & SOURCE_BITS;
    let inside = unpack_bytes(head.columns) != vec4(0u);
    var extra = parameters.commands + command.w * 4u;
    var source: Sampler;
    var mask: Sampler;
    var source_columns: vec4<u32>;
    var mask_columns: vec4<u32>;
    if uses(SAMPLERS) && kind == SAMPLED {
        source = read_sampler(extra);
        source_columns = column_places(source, corner.x, inside);
        extra += 12u;
    }
    let masked = uses(MASKS) && (command.x & MASKED) != 0u;
    if masked {
        mask = read_sampler(extra);
        mask_columns = column_places(mask, corner.x, inside);
        extra += 12u;
    }

    var rows = head.rows;
    if uses(PLAIN) {
        for (var row = 0u; row < ROWS; row++) {
            rows &= ~(u32((unclaimed(row, place) & head.columns) == 0u) << row);
        }
    }
    if rows == 0u { return; }
    loop {
        // The lowest set bit.
        let row = (bitcast<u32>(f32(rows & (0u - rows))) >> 23u) - 127u;
        let columns = head.columns & unclaimed(row % ROWS, place);
        let wanted = unpack_bytes(columns) != vec4(0u);
        var samples = Samples(vec4(0xffffffffu), wanted);
        if uses(COLORS) && kind == DIRECT_COLORS {
            samples.values = direct_colors(head, row, wanted);
        }
        if uses(BYTES) && kind == DIRECT_BYTES {
            let texels = unpack_bytes(direct_bytes(head, row, columns));
            samples.values = load_words(parameters.lookups + command.z * 256u + texels, wanted, vec4(0u));
        }
        if uses(SAMPLERS) && kind == SAMPLED {
            samples = sample(source, false, source_columns, corner.y + row, wanted);
        }
        var coverage = vec4(255u);
        if masked {
            coverage = alpha(sample(mask, true, mask_columns, corner.y + row, samples.present).values);
        }
        pixels[row % ROWS] = combine(pixels[row % ROWS], command, extra, samples, coverage);
        continuing {
            rows &= rows - 1u;
            break if rows == 0u;
        }
    }
}

// An entry is a command's number above its place in the bin. The plain ones come first.
fn run_entries(first: u32, count: u32, corner: vec2<u32>, plain: bool) {
    if count == 0u { return; }
    var done = 0u;
    loop {
        let entry = word(first + done);
        let at = parameters.commands + (entry >> 8u) * 8u;
        let head = read_head(at, corner);
        if head.rows != 0u {
            if plain { draw_plain(head, entry & 255u); } else { draw_any(head, at, corner, entry & 255u); }
        }
        continuing {
            done++;
            break if done >= count;
        }
    }
}

@compute @workgroup_size(COLUMN_GROUPS, ROW_GROUPS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>) {
    // The bin's column and row; its first entry; its flags and its numbers of plain and of other
    // entries; and the colour that it starts with.
    let bin = record(parameters.bins + group.x * 4u);
    let column = (bin.x & 0xffffu) * COLUMN_GROUPS + local.x;
    let corner = vec2(column * 4u, ((bin.x >> 16u) * ROW_GROUPS + local.y) * ROWS);
    let first_cell = parameters.target_start + corner.y * parameters.target_stride + column;
    let shown = rows_between(parameters.target_top, parameters.target_bottom, corner.y);
    let rows = select(0u, shown, column < parameters.target_stride);
    let plain_count = bin.z & 255u;

    if uses(PLAIN) { run_entries(parameters.entries + bin.y, plain_count, corner, true); }
    for (var row = 0u; row < ROWS; row++) {
        var cell = filled_cell(bin.w);
        let claimed = select(0u, set_bytes(depths[row]), uses(PLAIN));
        if (rows & (1u << row)) != 0u && (bin.z & BIN_OVERWRITTEN) == 0u && claimed != 0xffffffffu {
            cell = cells[first_cell + row * parameters.target_stride];
        }
        if uses(PLAIN) { cell = with_plain(cell, indices[row], lookups[row], claimed); }
        pixels[row] = cell;
    }
    if uses(ANY) {
        run_entries(parameters.entries + bin.y + plain_count, (bin.z >> 8u) & 255u, corner, false);
    }
    for (var row = 0u; row < ROWS; row++) {
        if (rows & (1u << row)) != 0u {
            cells[first_cell + row * parameters.target_stride] = pixels[row];
        }
    }
}

// The compositor. A workgroup owns one bin, and each invocation four columns by ROWS rows of it,
// which it keeps to itself while it runs the bin's commands in order.
//
// Loops test at their ends, because drivers on the CPU run a loop's body once more, masked, after a
// test at its start fails.

fn uses(feature: u32) -> bool {
    return (FEATURES & feature) != 0u;
}

fn draw_plain(head: Head, top: u32) {
    for (var row = 0u; row < ROWS; row++) {
        let y = top + row;
        let columns = select(0u, head.columns, y >= head.top && y <= head.bottom);
        let texels = direct_bytes(head, y, columns);
        write_plain(row, head, texels, columns & (set_bytes(texels ^ head.key) | head.unkeyed));
    }
}

fn draw_any(head: Head, at: u32, x: u32, top: u32) {
    // The flags, the colour, the lookup's number, and where its further records start: those of
    // its source, its mask and its table, if it has them.
    let command = records[at + 1u];
    let kind = command.x & SOURCE_BITS;
    let wanted = unpack_bytes(head.columns) != vec4(0u);
    var extra = parameters.commands + command.w;
    var source: Sampler;
    var mask: Sampler;
    var source_columns: vec4<u32>;
    var mask_columns: vec4<u32>;
    if uses(SAMPLERS) && kind == SAMPLED {
        source = read_sampler(extra);
        source_columns = column_places(source, x, wanted);
        extra += 3u;
    }
    let masked = uses(MASKS) && (command.x & MASKED) != 0u;
    if masked {
        mask = read_sampler(extra);
        mask_columns = column_places(mask, x, wanted);
        extra += 3u;
    }

    var y = max(head.top, top);
    let last = min(head.bottom, top + ROWS - 1u);
    loop {
        var samples = Samples(vec4(0xffffffffu), wanted);
        if uses(COLORS) && kind == DIRECT_COLORS {
            samples.values = direct_colors(head, y, wanted);
        }
        if uses(BYTES) && kind == DIRECT_BYTES {
            let texels = unpack_bytes(direct_bytes(head, y, head.columns));
            samples.values = load_words(parameters.lookups + command.z * 256u + texels, wanted, vec4(0u));
        }
        if uses(SAMPLERS) && kind == SAMPLED {
            samples = sample(source, false, source_columns, y, wanted);
        }
        var coverage = vec4(255u);
        if masked {
            coverage = alpha(sample(mask, true, mask_columns, y, samples.present).values);
        }
        combine(y - top, command, extra, samples, coverage);
        continuing {
            y++;
            break if y > last;
        }
    }
}

@compute @workgroup_size(COLUMN_GROUPS, ROW_GROUPS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>) {
    // The bin's column and row, its first entry, its flags and its number of entries, and the
    // colour that it starts with.
    let bin = records[parameters.bins + group.x];
    let column = (bin.x & 0xffffu) * COLUMN_GROUPS + local.x;
    let top = ((bin.x >> 16u) * ROW_GROUPS + local.y) * ROWS;
    let first_cell = parameters.target_start + top * parameters.target_stride + column;
    let rows = select(0u, parameters.target_height - min(top, parameters.target_height), column < parameters.target_stride);

    for (var row = 0u; row < ROWS; row++) {
        var cell = filled_cell(bin.w);
        if row < rows && (bin.z & BIN_OVERWRITTEN) == 0u {
            cell = cells[first_cell + row * parameters.target_stride];
        }
        start_row(row, cell);
    }

    var entry = parameters.entries + bin.y;
    let end = entry + (bin.z & ~BIN_OVERWRITTEN);
    if entry < end {
        loop {
            let at = parameters.commands + words[entry] * 2u;
            let head = read_head(at, column * 4u);
            if head.columns != 0u && head.top < top + ROWS && head.bottom >= top {
                if uses(BYTES) && head.plain {
                    draw_plain(head, top);
                } else if uses(ANY) {
                    draw_any(head, at, column * 4u, top);
                }
            }
            continuing {
                entry++;
                break if entry >= end;
            }
        }
    }

    for (var row = 0u; row < ROWS; row++) {
        if row < rows {
            cells[first_cell + row * parameters.target_stride] = finished_row(row);
        }
    }
}

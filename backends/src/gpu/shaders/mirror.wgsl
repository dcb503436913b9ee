// Reads for drivers on the CPU: from a copy of the buffers in an image. See mirror.rs.

@group(0) @binding(6) var mirror: texture_storage_2d<r32uint, read>;

fn mirrored(at: u32) -> u32 {
    return textureLoad(mirror, vec2(at % MIRROR_WIDTH, at / MIRROR_WIDTH)).x;
}

fn word(at: u32) -> u32 {
    return mirrored(parameters.mirrored_words + at);
}

// These two give any value where the word is not wanted.

fn word_if(wanted: bool, at: u32) -> u32 {
    return word(select(0u, at, wanted));
}

fn source_if(wanted: bool, at: u32) -> u32 {
    return mirrored(select(0u, at, wanted));
}

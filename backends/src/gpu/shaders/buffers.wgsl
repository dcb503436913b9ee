// Reads for hardware: straight from the buffers.

@group(0) @binding(1) var<storage, read> words: array<u32>;
@group(0) @binding(2) var<storage, read> sources: array<u32>;

fn word(at: u32) -> u32 {
    return words[at];
}

// These two read nothing where the word is not wanted, since it may be outside the buffer.

fn word_if(wanted: bool, at: u32) -> u32 {
    if wanted { return words[at]; }
    return 0u;
}

fn source_if(wanted: bool, at: u32) -> u32 {
    if wanted { return sources[at]; }
    return 0u;
}

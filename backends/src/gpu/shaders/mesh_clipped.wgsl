// A vertex stage for mesh.wgsl that has the rasteriser cut by the planes, so that no pixel behind
// one is shaded.

struct ClippedVaryings {
    @builtin(position) @invariant position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat, either) numbers: vec3f,
    @location(3) heights: vec3f,
    @builtin(clip_distances) distances: array<f32, 3>,
}

@vertex
fn clipped_vertex(@location(0) position: vec3f, @location(1) color: vec4f, @location(2) uv: vec2f) -> ClippedVaryings {
    let made = shaded(position, color, uv);
    let distances = array(made.heights.x, made.heights.y, made.heights.z);
    return ClippedVaryings(made.position, made.color, made.uv, made.numbers, made.heights, distances);
}

//! The pipeline that each command needs: the one that does the least for a pixel.

use super::shader::*;
use super::steps::PipelineKey;
use crate::gpu::plan::Properties;
use rastrum_core::abi::DEPTH_ALWAYS;
use rastrum_core::mesh::batch::{Clear, Draw, MeshCommand, State};
use rastrum_core::mesh::{Assets, Vec4};

pub(super) fn of_command(
    command: &MeshCommand,
    assets: &Assets,
    device: &Properties,
) -> PipelineKey {
    match command {
        MeshCommand::Draw(draw) => of_draw(draw, assets, device),
        MeshCommand::Clear(clear) => of_clear(clear),
    }
}

pub(super) fn of_draw(draw: &Draw, assets: &Assets, device: &Properties) -> PipelineKey {
    let (style, texture) = (&draw.style, draw.style.texture.map(|slot| &assets.textures[slot]));
    let is_opaque = texture.is_none_or(|texture| texture.opaque);
    // A shader that can drop a pixel costs hardware its early depth write.
    let least_alpha = match draw.mesh {
        Some(slot) if is_opaque => {
            u32::from(assets.meshes[slot].least_alpha) * u32::from(style.tint.a) / 255
        }
        _ => 0,
    };
    let threshold = texture.and_then(|texture| texture.threshold);
    let features = [
        (TEXTURED, texture.is_some()),
        (DIVIDED, !is_opaque && !style.premultiplied),
        (TESTED, threshold.is_some_and(|threshold| least_alpha <= threshold.into())),
        (BLENDED, style.state.factors.is_some()),
        (SPANS, draw.spans.is_some()),
        (if device.has_clip_distances { CLIPPED } else { PLANES }, draw.planes[0] != Vec4::ZERO),
    ];
    let bits = features.into_iter().map(|(bit, has)| bit * usize::from(has)).sum();
    PipelineKey { shader: Shader(bits), state: style.state }
}

pub(super) fn of_clear(clear: &Clear) -> PipelineKey {
    let state = State {
        lines: false,
        culled: None,
        depth_test: DEPTH_ALWAYS,
        writes_depth: clear.depth.is_some(),
        factors: None,
        channels: if clear.color.is_some() { 0xf } else { 0 },
    };
    PipelineKey { shader: Shader(BLENDED), state }
}

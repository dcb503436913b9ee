//! Checks a material and spells out its defaults.

use super::batch::{State, Style, Winding};
use super::{Assets, Lens};
use crate::abi::*;
use crate::{Result, fail, known_flags, require, unused};

const KEEP_CHANNELS: u32 =
    MATERIAL_KEEP_RED | MATERIAL_KEEP_GREEN | MATERIAL_KEEP_BLUE | MATERIAL_KEEP_ALPHA;
const DEPTH_FLAGS: u32 = MATERIAL_KEEP_DEPTH | MATERIAL_WRITE_DEPTH;
const FLAGS: u32 =
    KEEP_CHANNELS | DEPTH_FLAGS | MATERIAL_TINT | MATERIAL_UNLIT | MATERIAL_UNPICKABLE;

/// Refuses a material that cannot be drawn, and returns its texture's slot.
pub(crate) fn check_material(material: &Material, assets: &Assets) -> Result<Option<u32>> {
    let Material { flags, blend, cull, depth_test, texture, .. } = *material;
    let checked = || {
        known_flags(flags, FLAGS)?;
        material.reserved.into_iter().try_for_each(unused)?;
        require!(flags & DEPTH_FLAGS != DEPTH_FLAGS, "flags both keeps depth and writes it");
        for (name, value, last, prefix) in [
            ("blend", blend, MESH_BLEND_FACTORS, "MESH_BLEND"),
            ("source_factor", material.source_factor, FACTOR_INVERSE_CONSTANT, "FACTOR"),
            ("target_factor", material.target_factor, FACTOR_INVERSE_CONSTANT, "FACTOR"),
            ("cull", cull, CULL_FRONT, "CULL"),
            ("depth_test", depth_test, DEPTH_ALWAYS, "DEPTH"),
        ] {
            if value > last {
                fail!(InvalidArgument, "{name} is {value}, not an RST_{prefix}_* value");
            }
        }
        (texture.id != 0).then(|| assets.textures.slot(texture.id, "texture")).transpose()
    };
    checked().map_err(|error| error.within("material"))
}

impl Material {
    /// What the vertices' colours are multiplied by.
    #[inline]
    pub(crate) fn tint(&self) -> Color {
        if self.flags & MATERIAL_TINT == 0 { Color::WHITE } else { self.tint }
    }
}

pub(crate) fn style_of(draw: &MeshDraw, assets: &Assets, lens: &Lens) -> Result<Style> {
    let material = &draw.material;
    let texture = check_material(material, assets)?;
    let mut kept = material.flags & KEEP_CHANNELS;
    let (factors, premultiplied) = match material.blend {
        MESH_BLEND_SOLID => (None, false),
        MESH_BLEND_OVER => (Some([FACTOR_ONE, FACTOR_INVERSE_SOURCE_ALPHA]), true),
        MESH_BLEND_ADD => (Some([FACTOR_ONE, FACTOR_ONE]), true),
        MESH_BLEND_MULTIPLY => {
            kept |= MATERIAL_KEEP_ALPHA;
            (Some([FACTOR_TARGET_COLOR, FACTOR_INVERSE_SOURCE_ALPHA]), true)
        }
        _ => (Some([material.source_factor, material.target_factor]), false),
    };

    let lines = draw.primitive == PRIMITIVE_LINES;
    let (front, back) = match lens.right_handed {
        false => (Winding::Clockwise, Winding::Anticlockwise),
        true => (Winding::Anticlockwise, Winding::Clockwise),
    };
    let culled = match material.cull {
        _ if lines => None,
        CULL_DEFAULT if !lens.on_screen => Some(back),
        CULL_BACK => Some(back),
        CULL_FRONT => Some(front),
        _ => None,
    };

    let is_flat = lens.on_screen && material.depth_test == DEPTH_DEFAULT;
    let depth_test = match material.depth_test {
        DEPTH_DEFAULT if is_flat => DEPTH_ALWAYS,
        DEPTH_DEFAULT => DEPTH_LESS,
        chosen => chosen,
    };
    let writes_depth = match material.flags & DEPTH_FLAGS {
        0 => factors.is_none() && !is_flat,
        flag => flag == MATERIAL_WRITE_DEPTH,
    };
    let channels = (KEEP_CHANNELS ^ kept) as u8;
    Ok(Style {
        texture,
        darkness: Color { a: 0, ..material.darkness },
        tint: material.tint(),
        constant: material.constant,
        premultiplied,
        state: State { lines, culled, depth_test, writes_depth, factors, channels },
    })
}

//! A frame's models, polygons and particles, as draws with bounds.

use super::zone::Zone;
use super::{Cast, part};
use crate::abi::*;
use crate::mesh::*;
use crate::{Result, limit, require};

/// Something to draw in one or more groups.
#[derive(Clone, Copy)]
pub(super) struct Object {
    /// With no mesh, `first` and `count` are of the list's vertices: whole quads, or one shorter polygon.
    pub draw: MeshDraw,
    pub zone: Zone,
}

/// Makes objects for one camera.
pub(super) struct Maker<'a> {
    pub assets: &'a Assets,
    pub lens: &'a Lens,
    /// None if the projection is parallel.
    pub eye: Option<Vec3A>,
    /// The list's.
    pub vertices: &'a mut Vec<Vertex>,
    /// The last material that was checked, and the size of its texture.
    pub known: Option<(Material, [f32; 2])>,
}

impl Maker<'_> {
    pub fn model(&self, model: &Model) -> Result<Object> {
        crate::known_flags(model.flags, MODEL_LIT_AT_CENTER)?;
        let (mesh, draw) = part::checked(&model.draw, self.assets)?;
        Ok(Object { draw, zone: part::zone_of(&draw, mesh) })
    }

    pub fn polygon(&mut self, polygon: &Polygon) -> Result<Object> {
        let count = if polygon.corner_count == 0 { 4 } else { polygon.corner_count as usize };
        require!((2..=4).contains(&count), "corner_count is {count}, must be from 2 to 4");
        check_vertices(&polygon.corners[..count], "corners")?;
        self.texture_size(&polygon.material)?;
        let (first, tint) = (self.vertices.len(), polygon.material.tint());
        self.vertices.extend(
            polygon.corners[..count]
                .iter()
                .map(|corner| Vertex { color: corner.color.times(tint), ..*corner }),
        );
        let order = [[0, 1, 1, 0], [0, 1, 2, 2], [0, 1, 2, 3]][count - 2];
        let zone = Zone::of_quad(order.map(|corner| polygon.corners[corner].position.into()));
        let mut object = self.finish(polygon.tag, &polygon.material, first, zone)?;
        object.draw.primitive = if count == 2 { PRIMITIVE_LINES } else { PRIMITIVE_TRIANGLES };
        Ok(object)
    }

    pub fn particle(&mut self, particle: &Particle, cast: &Cast<'_>) -> Result<Object> {
        let Particle { scale_x, scale_y, roll, pull, first_piece, piece_count, .. } = *particle;
        let mut position = checked_vector("position", particle.position)?;
        check_numbers("scale_x, scale_y, roll or pull", &[scale_x, scale_y, roll, pull])?;
        let size = self.texture_size(&particle.material)?;
        let whole = [Piece { x: size[0] / -2.0, y: size[1] / -2.0, ..Piece::default() }];
        let pieces = match piece_count {
            0 => &whole,
            _ => &cast.pieces[part_of(cast.pieces.len(), first_piece, piece_count, "pieces")?],
        };

        let [right, up] = match particle.forward == Vector::default() {
            true => self.lens.axes,
            false => basis(particle.forward, particle.up, self.lens.right_handed)
                .map(|[right, up, _]| [right, up])?,
        }
        .map(|axis| axis.as_vec3a());
        let (sine, cosine) =
            if roll == 0.0 { (0.0, 1.0) } else { libm::sincosf(roll.to_radians()) };
        let scale = if scale_x == 0.0 && scale_y == 0.0 { [1.0; 2] } else { [scale_x, scale_y] };
        let (across, down) =
            ((right * cosine - up * sine) * scale[0], (right * sine + up * cosine) * -scale[1]);
        if let Some(eye) = self.eye.filter(|_| pull != 0.0) {
            position +=
                (eye - position).normalize_or_zero() * pull.min(position.distance(eye) / 2.0);
        }

        let (first, color) = (self.vertices.len(), particle.material.tint());
        self.assets.meshes.budget().check_growing::<Vertex>(first + 4 * pieces.len())?;
        let place = |x: f32, y: f32| position + across * x + down * y;
        // The least and the greatest x and y, in pixels.
        let mut extent = [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY];
        for (index, piece) in (u64::from(first_piece)..).zip(pieces) {
            let sides =
                sides(piece, size).map_err(|error| error.within(format_args!("pieces[{index}]")));
            let [left, top, right, bottom] = sides?;
            for ((x, u), (y, v)) in [(left, top), (right, top), (right, bottom), (left, bottom)] {
                self.vertices.push(Vertex { position: place(x, y).into(), color, u, v });
                extent = [extent[0].min(x), extent[1].min(y), extent[2].max(x), extent[3].max(y)];
            }
        }
        check_vertices(&self.vertices[first..], "its corners")?;
        let [left, top, right, bottom] = extent;
        let zone = Zone::of_quad([
            place(left, top),
            place(right, top),
            place(right, bottom),
            place(left, bottom),
        ]);
        self.finish(particle.tag, &particle.material, first, zone)
    }

    /// Checks a material. With no texture, the size is one texel.
    #[inline]
    fn texture_size(&mut self, material: &Material) -> Result<[f32; 2]> {
        let material = Material { tint: Color::default(), ..*material };
        if let Some((_, size)) = self.known.filter(|(known, _)| *known == material) {
            return Ok(size);
        }
        let level = check_material(&material, self.assets)?
            .map(|slot| self.assets.textures[slot].levels[0]);
        let size = level.map_or([1.0; 2], |level| [level.width as f32, level.height as f32]);
        self.known = Some((material, size));
        Ok(size)
    }

    /// The object of the vertices from `first` on, which have the tint in them so that it splits no batch.
    #[inline]
    fn finish(&self, tag: u64, material: &Material, first: usize, zone: Zone) -> Result<Object> {
        limit!("the number of vertices", self.vertices.len(), MAX_COUNT);
        let material = Material {
            flags: material.flags & !MATERIAL_TINT | MATERIAL_UNLIT,
            tint: Color::default(),
            darkness: material.darkness.times(material.tint()),
            cull: if material.cull == CULL_DEFAULT { CULL_NONE } else { material.cull },
            ..*material
        };
        let (first, count) = (first as u32, (self.vertices.len() - first) as u32);
        Ok(Object { draw: MeshDraw { tag, first, count, material, ..MeshDraw::default() }, zone })
    }
}

/// The left, top, right and bottom of a piece's source: each in pixels from the particle, and as a
/// share of a texture of this size.
#[inline]
fn sides(piece: &Piece, size: [f32; 2]) -> Result<[(f32, f32); 4]> {
    let Piece { source, x, y, width, height } = *piece;
    check_numbers("x, y, width or height", &[x, y, width, height])?;
    let source =
        crate::area::Area::new(0, 0, size[0] as i32, size[1] as i32).part(source, "source")?;
    let (width, height) = match width == 0.0 && height == 0.0 {
        true => (source.width() as f32, source.height() as f32),
        false => (width, height),
    };
    Ok([
        (x, source.left as f32 / size[0]),
        (y, source.top as f32 / size[1]),
        (x + width, source.right as f32 / size[0]),
        (y + height, source.bottom as f32 / size[1]),
    ])
}

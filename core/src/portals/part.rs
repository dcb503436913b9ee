//! A group's surfaces, with what is known of their shapes.

use super::facets::distance;
use super::zone::Zone;
use crate::abi::*;
use crate::mesh::{Assets, Geometry, check_material, checked_transform};
use crate::{Result, require};
use glam::DVec4;

/// Names a facet, and which of its sides a surface is expected on.
pub(super) type Limit = ((u32, usize), bool);

/// One draw of a group.
pub(super) struct Part {
    /// With its count spelled out.
    pub draw: MeshDraw,
    pub zone: Zone,
    /// The mesh's shape and the world's revision that `zone` and `oversteps` hold for.
    known_for: (u64, u64),
    oversteps: Vec<(Limit, bool)>,
}

/// The mesh of a part or a model, and its draw with the count spelled out.
pub(super) fn checked<'a>(draw: &MeshDraw, assets: &'a Assets) -> Result<(&'a Geometry, MeshDraw)> {
    require!(
        draw.aperture | draw.first_light | draw.light_count == 0,
        "aperture, first_light and light_count must be 0: the world sets them"
    );
    check_material(&draw.material, assets)?;
    checked_transform(draw)?;
    let mesh = assets.meshes.get(draw.mesh.id, "mesh")?;
    Ok((mesh, MeshDraw { count: mesh.range(draw)?.len() as u32, ..*draw }))
}

/// Around a checked draw.
pub(super) fn zone_of(draw: &MeshDraw, mesh: &Geometry) -> Zone {
    Zone::between(mesh.extent(draw.first..draw.first + draw.count)).transformed(draw.to_world())
}

impl Part {
    pub fn new(draw: &MeshDraw, assets: &Assets) -> Result<Self> {
        let draw = checked(draw, assets)?.1;
        Ok(Self { draw, zone: Zone::default(), known_for: (0, 0), oversteps: Vec::new() })
    }

    /// Catches up with changes to its mesh and to the portals, and returns the mesh.
    #[inline]
    pub fn refresh<'a>(&mut self, assets: &'a Assets, revision: u64) -> Result<&'a Geometry> {
        let mesh = assets.meshes.get(self.draw.mesh.id, "mesh")?;
        if self.known_for != (mesh.shape, revision) {
            (self.known_for, self.zone) = ((mesh.shape, revision), zone_of(&self.draw, mesh));
            self.oversteps.clear();
        }
        Ok(mesh)
    }

    /// Whether a vertex is behind the plane of a limit. Most rooms keep within their portals, though
    /// their boxes do not.
    pub fn oversteps(&mut self, mesh: &Geometry, limit: Limit, plane: DVec4) -> bool {
        if let Some(known) = self.oversteps.iter().find(|known| known.0 == limit) {
            return known.1;
        }
        let MeshDraw { first, count, .. } = self.draw;
        let plane =
            self.draw.to_world().map_or(plane, |matrix| matrix.as_dmat4().transpose() * plane);
        let answer = mesh
            .corners(first..first + count)
            .any(|vertex| distance(plane, vertex.position.into()) < 0.0);
        self.oversteps.push((limit, answer));
        answer
    }
}

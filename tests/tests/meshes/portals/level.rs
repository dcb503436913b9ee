//! Levels in plain triangles, and drawing them.
//!
//! A solid's red is one more than its group, and its green tells it from its neighbours. Each pane
//! of glass adds `GLASS` to blue. So a pixel says all that its ray has met.

use crate::stage::*;
use glam::DVec3;
use rastrum_core::abi::*;
use rastrum_core::portals::{Cast, Contents, World};
use rastrum_core::{Renderer, Result};
use rastrum_tests::{Bitmap, Rig, Target, Texels, rect, rgb};

pub const GLASS: u8 = 8;
pub const SIZE: (i32, i32) = (96, 72);
pub const NEAR: f64 = 25.0;
/// Of a room's side.
pub const HALF: f64 = 256.0;

pub type Triangle = [DVec3; 3];

#[derive(Default)]
pub struct Group {
    /// Each with its green.
    pub solids: Vec<(Triangle, u8)>,
    /// Two-sided.
    pub glass: Vec<Triangle>,
    pub portals: Vec<(u32, Vec<Triangle>)>,
}

#[derive(Default)]
pub struct Level(pub Vec<Group>);

/// The shape of a hole: for each of eight directions round it, its radius and how far it is off its plane.
pub type Door = [(f64, f64); 8];
pub const ROUND: Door = [(120.0, 0.0); 8];
pub const STAR: Door = [
    (190.0, 0.0),
    (60.0, 0.0),
    (190.0, 0.0),
    (60.0, 0.0),
    (190.0, 0.0),
    (60.0, 0.0),
    (190.0, 0.0),
    (60.0, 0.0),
];
pub const BENT: Door = [
    (130.0, 7.0),
    (130.0, -5.0),
    (130.0, 3.0),
    (130.0, 0.0),
    (130.0, -7.0),
    (130.0, 6.0),
    (130.0, -2.0),
    (130.0, 1.0),
];

/// The triangle, with its front toward `side`.
pub fn facing([a, b, c]: Triangle, side: DVec3) -> Triangle {
    if (b - a).cross(c - a).dot(side) > 0.0 { [a, b, c] } else { [a, c, b] }
}

/// The rim of a wall and of its door, whichever way the wall faces.
fn rims(middle: DVec3, normal: DVec3, door: &Door) -> [(DVec3, DVec3); 8] {
    let normal = normal.abs();
    let (across, up) = (xyz(normal.y, normal.z, normal.x), xyz(normal.z, normal.x, normal.y));
    let steps = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    std::array::from_fn(|at| {
        let (way, (radius, off)) =
            (across * f64::from(steps[at].0) + up * f64::from(steps[at].1), door[at]);
        let exact = |point: DVec3| DVec3::from(vector(point));
        (middle + way * HALF, exact(middle + way.normalize() * radius + normal * off))
    })
}

/// The triangles of a door, facing along `normal`.
pub fn opening(middle: DVec3, normal: DVec3, door: &Door) -> Vec<Triangle> {
    let rims = rims(middle, normal, door);
    (0..8).map(|at| facing([middle, rims[at].1, rims[(at + 1) % 8].1], normal)).collect()
}

impl Level {
    /// Adds a closed cube. A door is on the wall in its direction, and leads to its group.
    pub fn add_room(&mut self, center: DVec3, doors: &[(DVec3, u32, Door)]) -> &mut Group {
        let mut group = Group::default();
        for (wall, outward) in (0..).zip(DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis])) {
            let (middle, door) =
                (center + outward * HALF, doors.iter().find(|door| door.0 == outward));
            let shape = door.map_or(&ROUND, |door| &door.2);
            let (rims, plug) = (rims(middle, outward, shape), opening(middle, -outward, shape));
            let mut triangles: Vec<_> = (0..8)
                .map(|at| (rims[at], rims[(at + 1) % 8]))
                .flat_map(|(one, next)| [[one.0, next.0, next.1], [one.0, next.1, one.1]])
                .map(|triangle| facing(triangle, -outward))
                .collect();
            match door {
                Some(door) => group.portals.push((door.1, plug)),
                None => triangles.extend(plug),
            }
            group.solids.extend(triangles.into_iter().map(|triangle| (triangle, wall * 20)));
        }
        self.0.push(group);
        self.0.last_mut().unwrap()
    }

    pub fn load(&self, renderer: &mut Renderer) -> Result<World> {
        let mut world = World::new(
            &rastrum_core::Budget::default(),
            &PortalsDesc { group_count: self.0.len() as u32, ..Default::default() },
        )?;
        for (index, group) in (0..).zip(&self.0) {
            let solids = group.solids.iter().flat_map(|(corners, green)| {
                corners.map(|at| vertex(at, rgb(index as u8 + 1, *green, 0)))
            });
            let glass = group.glass.iter().flatten().map(|&at| vertex(at, rgb(0, 0, GLASS)));
            let parts = [
                MeshDraw {
                    mesh: renderer.create_mesh(&glass.collect::<Vec<_>>(), &[])?,
                    ..with(Material { flags: MATERIAL_UNPICKABLE, ..additive() })
                },
                MeshDraw {
                    mesh: renderer.create_mesh(&solids.collect::<Vec<_>>(), &[])?,
                    tag: index.into(),
                    ..MeshDraw::default()
                },
            ];
            let (mut portals, mut corners) = (Vec::new(), Vec::new());
            for (behind, triangles) in &group.portals {
                portals.push(Portal {
                    group: *behind,
                    first_corner: corners.len() as u32,
                    corner_count: 3 * triangles.len() as u32,
                });
                corners.extend(triangles.iter().flatten().map(|&at| vector(at)));
            }
            world.set_group(
                renderer.assets(),
                index,
                &Contents {
                    parts: &parts,
                    portals: &portals,
                    corners: &corners,
                    ..Default::default()
                },
            )?;
        }
        Ok(world)
    }
}

pub fn pose(group: u32, eye: DVec3, forward: DVec3) -> PortalsFrame {
    let (viewport, position, forward) = (rect(0, 0, SIZE.0, SIZE.1), vector(eye), vector(forward));
    let camera =
        Camera { viewport, position, forward, near_plane: NEAR as f32, ..Camera::default() };
    PortalsFrame { group, camera, ..PortalsFrame::default() }
}

/// A level in a renderer.
pub struct Scene<'a> {
    pub rig: &'a mut Rig,
    pub world: World,
    pub list: MeshList,
    target: Target,
}

impl<'a> Scene<'a> {
    pub fn new(rig: &'a mut Rig, level: &Level) -> Self {
        let (world, list) =
            (rig.call(|renderer| level.load(renderer)), rig.call(Renderer::create_mesh_list));
        Self { target: rig.blank(Texels::Rgba, SIZE), rig, world, list }
    }

    pub fn fill(&mut self, frame: &PortalsFrame, cast: &Cast<'_>) -> Result<()> {
        self.rig
            .renderer
            .fill_mesh_list(self.list, |assets, list| self.world.fill(assets, frame, cast, list))
    }

    pub fn picture(&mut self, frame: &PortalsFrame, cast: &Cast<'_>) -> Bitmap {
        self.fill(frame, cast).unwrap();
        self.rig.call(|renderer| renderer.draw_mesh_list(self.target.canvas, self.list));
        self.rig.read(self.target.image)
    }
}

//! Portal worlds.

use crate::arguments::{
    array, descriptor, optional_descriptor, output, plain_data, required, values, write_array,
    write_values,
};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use rastrum_core::portals::{Cast, Contents, World};
use rastrum_core::unused;
use std::mem::MaybeUninit;

/// All that one group of a portal world holds.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GroupDesc {
    /// `sizeof(rst_group_desc)`.
    pub struct_size: u32,
    /// Zero.
    pub reserved: u32,
    /// Its surfaces: each with a mesh, and with no aperture or lights, which the world sets. The
    /// meshes are not copied, so that `rst_mesh_update` animates them.
    pub parts: *const MeshDraw,
    /// How many there are.
    pub part_count: usize,
    /// `sizeof(rst_mesh_draw)`.
    pub part_size: usize,
    /// The ways out of it. Each neighbour lists its own way back.
    pub portals: *const Portal,
    /// How many there are.
    pub portal_count: usize,
    /// `sizeof(rst_portal)`.
    pub portal_size: usize,
    /// Named by the portals.
    pub corners: *const Vector,
    /// How many there are.
    pub corner_count: usize,
    /// Only for `rst_portals_find_groups`. With none, the group holds no point.
    pub nodes: *const BspNode,
    /// How many there are.
    pub node_count: usize,
    /// The groups whose lights reach it, besides its own. With none, a light reaches it if the
    /// light's sphere touches every portal on some way here.
    pub lit_from: *const u32,
    /// How many there are.
    pub lit_from_count: usize,
}

/// All that moves in a portal world in one frame. Every camera of the frame can be given the same.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PortalsCast {
    /// `sizeof(rst_portals_cast)`.
    pub struct_size: u32,
    /// Zero.
    pub reserved: u32,
    /// In any order, like the polygons and the particles.
    pub models: *const Model,
    /// How many there are.
    pub model_count: usize,
    /// `sizeof(rst_model)`.
    pub model_size: usize,
    /// Lines too.
    pub polygons: *const Polygon,
    /// How many there are.
    pub polygon_count: usize,
    /// `sizeof(rst_polygon)`.
    pub polygon_size: usize,
    /// Turned anew for each camera.
    pub particles: *const Particle,
    /// How many there are.
    pub particle_count: usize,
    /// `sizeof(rst_particle)`.
    pub particle_size: usize,
    /// Only those that particles name are read, so this can be every frame of every animation.
    pub pieces: *const Piece,
    /// How many there are.
    pub piece_count: usize,
    /// `sizeof(rst_piece)`.
    pub piece_size: usize,
    /// For the groups' parts and the models.
    pub lights: *const Light,
    /// How many there are.
    pub light_count: usize,
    /// `sizeof(rst_light)`.
    pub light_size: usize,
}

plain_data!(GroupDesc, PortalsCast);

/// Creates a world of empty groups.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_portals_create(
    renderer: Option<&Renderer>,
    desc: *const PortalsDesc,
    out: Option<&mut MaybeUninit<Portals>>,
) -> Status {
    call("rst_portals_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let desc = unsafe { descriptor(desc, "desc")? };
        output(out, || {
            Ok(Portals { id: state.portals.insert(World::new(state.core.budget(), &desc)?)? })
        })
    })
}

/// Destroys a world, but not its meshes and textures.
#[unsafe(no_mangle)]
pub extern "C" fn rst_portals_destroy(renderer: Option<&Renderer>, world: Portals) -> Status {
    destroy("rst_portals_destroy", renderer, world.id, |state| {
        state.portals.remove(world.id, "world").map(drop)
    })
}

/// Defines or replaces a group. If that changes its portals, the world's sight trees are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_portals_set_group(
    renderer: Option<&Renderer>,
    world: Portals,
    group: u32,
    desc: *const GroupDesc,
) -> Status {
    call("rst_portals_set_group", renderer, |state| {
        let world = state.portals.get_mut(world.id, "world")?;
        // SAFETY: the header's pointer rule, which holds for the group's pointers too.
        unsafe {
            let desc = descriptor(desc, "desc")?;
            unused(desc.reserved)?;
            let contents = Contents {
                parts: &array(desc.parts, desc.part_count, desc.part_size, "parts")?,
                portals: &array(desc.portals, desc.portal_count, desc.portal_size, "portals")?,
                corners: values(desc.corners, desc.corner_count, "corners")?,
                nodes: values(desc.nodes, desc.node_count, "nodes")?,
                lit_from: values(desc.lit_from, desc.lit_from_count, "lit_from")?,
            };
            world.set_group(state.core.assets(), group, &contents)
        }
    })
}

/// Gives a group the game's visibility data, once every group is set: a tree for each of some of
/// its portals, one after another. From that group, no camera then looks along a chain of portals
/// that a tree leaves out. A portal with no tree is followed everywhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_portals_set_sight(
    renderer: Option<&Renderer>,
    world: Portals,
    group: u32,
    nodes: *const SightNode,
    count: usize,
) -> Status {
    call("rst_portals_set_sight", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let nodes = unsafe { values(nodes, count, "nodes")? };
        state.portals.get_mut(world.id, "world")?.set_sight(group, nodes)
    })
}

/// Replaces every group's sight trees with ones worked out from the portals. They never change a
/// pixel.
#[unsafe(no_mangle)]
pub extern "C" fn rst_portals_generate_sight(
    renderer: Option<&Renderer>,
    world: Portals,
) -> Status {
    call("rst_portals_generate_sight", renderer, |state| {
        state.portals.get_mut(world.id, "world")?.generate_sight()
    })
}

/// Gives the number of nodes in a group's sight trees, and writes the first `capacity` of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_portals_get_sight(
    renderer: Option<&Renderer>,
    world: Portals,
    group: u32,
    nodes: *mut SightNode,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call("rst_portals_get_sight", renderer, |state| {
        let held = state.portals.get(world.id, "world")?.sight(group)?;
        // SAFETY: the header's pointer rule.
        required(count, "count")?.write(unsafe { write_values(nodes, capacity, "nodes", held)? });
        Ok(())
    })
}

/// Gives the group that a point in `group` is in after it moves in a straight line, through any
/// portals on the way. Walls do not stop it, and a point in `RST_NO_GROUP` stays there.
#[unsafe(no_mangle)]
pub extern "C" fn rst_portals_move(
    renderer: Option<&Renderer>,
    world: Portals,
    group: u32,
    start: Vector,
    end: Vector,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call("rst_portals_move", renderer, |state| {
        output(out, || state.portals.get(world.id, "world")?.follow(group, start, end))
    })
}

/// Gives the number of groups whose BSP trees hold a point, and writes the first `capacity` of
/// them, in ascending order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_portals_find_groups(
    renderer: Option<&Renderer>,
    world: Portals,
    point: Vector,
    groups: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call("rst_portals_find_groups", renderer, |state| {
        let found = state.portals.get(world.id, "world")?.groups_holding(point)?;
        // SAFETY: the header's pointer rule.
        required(count, "count")?
            .write(unsafe { write_values(groups, capacity, "groups", &found)? });
        Ok(())
    })
}

/// Replaces a list's pass with what a camera sees: solids, and then what blends, from far to near.
/// `cast` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_portals_fill_list(
    renderer: Option<&Renderer>,
    world: Portals,
    frame: *const PortalsFrame,
    cast: *const PortalsCast,
    list: MeshList,
) -> Status {
    call("rst_portals_fill_list", renderer, |state| {
        let world = state.portals.get_mut(world.id, "world")?;
        // SAFETY: the header's pointer rule, which holds for the cast's pointers too.
        unsafe {
            let (frame, cast) = (descriptor(frame, "frame")?, optional_descriptor(cast, "cast")?);
            unused(cast.reserved)?;
            let cast = Cast {
                models: &array(cast.models, cast.model_count, cast.model_size, "models")?,
                polygons: &array(cast.polygons, cast.polygon_count, cast.polygon_size, "polygons")?,
                particles: &array(
                    cast.particles,
                    cast.particle_count,
                    cast.particle_size,
                    "particles",
                )?,
                pieces: &array(cast.pieces, cast.piece_count, cast.piece_size, "pieces")?,
                lights: &array(cast.lights, cast.light_count, cast.light_size, "lights")?,
            };
            state.core.fill_mesh_list(list, |assets, list| world.fill(assets, &frame, &cast, list))
        }
    })
}

/// Gives the number of visits that the world's last list was filled from, and writes the first
/// `capacity` of them, from near to far along each path. Their groups are those in sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_portals_get_visits(
    renderer: Option<&Renderer>,
    world: Portals,
    visits: *mut Visit,
    capacity: usize,
    visit_size: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call("rst_portals_get_visits", renderer, |state| {
        let (held, count) =
            (state.portals.get(world.id, "world")?.visits(), required(count, "count")?);
        let length = held.len();
        // SAFETY: the header's pointer rule.
        unsafe { write_array(visits, capacity.min(length), visit_size, "visits", held)? };
        count.write(length);
        Ok(())
    })
}

//! Fills a list with what one camera sees: each path's solids from near to far, and then what blends
//! from far to near.

use super::lights::Lighting;
use super::objects::{Maker, Object};
use super::part::{Limit, Part};
use super::reach::Reach;
use super::runs::{Corners, Cuts, Entry, Runs, Shown, exit_bit};
use super::walk::{Rays, Walk};
use super::zone::Zone;
use super::{Cast, Plan, World};
use crate::abi::*;
use crate::area::Area;
use crate::mesh::{Assets, Lamp, Lens, PassList, Vec3A, Vec4};
use crate::{Result, known_flags, limit};
use glam::DVec4;
use std::ops::Range;

/// Working memory, and the last visits.
#[derive(Default)]
pub(super) struct Work {
    pub shown: Vec<Visit>,
    /// Takes the game's list's place once it is whole.
    list: PassList,
    walk: Walk,
    reach: Reach,
    lighting: Lighting,
    runs: Runs,
    /// By path, the planes through the eye around it.
    cones: Vec<[Vec4; 4]>,
    /// The cast's that may be in view, and then a copy of each part for each path that shows it.
    objects: Vec<Object>,
    /// Each group that an object is in, the object's place, and a plane that limits it there or zero.
    members: Vec<(u32, u32, Vec4)>,
    solids: Vec<Entry>,
    blends: Vec<Entry>,
    /// By path, its part of `blends`.
    blends_of: Vec<Range<usize>>,
}

impl Plan {
    /// The plane that leaves what a ray meets up to a facet, and the slack past it.
    pub(super) fn up_to(&self, facet: (u32, usize)) -> DVec4 {
        self.facet(facet).plane + DVec4::W * self.slack
    }
}

impl World {
    /// Replaces a list's pass with what a camera sees.
    pub fn fill(
        &mut self,
        assets: &Assets,
        frame: &PortalsFrame,
        cast: &Cast<'_>,
        list: &mut PassList,
    ) -> Result<()> {
        known_flags(frame.flags, FRAME_KEEP_COLOR | FRAME_KEEP_DEPTH)?;
        let Self { plan, parts, revision, work, .. } = self;
        plan.check_group(frame.group)?;
        let lens = Lens::of_scene(&frame.camera)?;
        let clears = [(FRAME_KEEP_COLOR, PASS_CLEAR_COLOR), (FRAME_KEEP_DEPTH, PASS_CLEAR_DEPTH)];
        work.list.clear();
        work.list.flags =
            clears.iter().filter(|clear| frame.flags & clear.0 == 0).map(|clear| clear.1).sum();
        (work.list.clear_color, work.list.camera) =
            (Color { a: 255, ..frame.background }, frame.camera);

        let viewport = lens.viewport.intersect(Area::new(0, 0, MAX_TEXTURE_SIDE, MAX_TEXTURE_SIDE));
        if viewport.is_empty() {
            work.shown.clear();
        } else {
            let rays = Rays::of(&lens);
            work.walk.run(plan, frame.group, rays, viewport)?;
            work.cones.clear();
            work.cones.extend(work.walk.paths.iter().map(|path| cone(&lens, path.outline.bounds)));
            work.lighting.restart(plan, cast.lights, &mut work.reach)?;
            let mut filler = Filler { plan, assets, cast, lens: &lens, revision: *revision, work };
            filler.add_cast(rays.map(|rays| rays.eye.as_vec3a()))?;
            filler.add_paths(parts)?;
            work.note_visits(plan);
        }
        std::mem::swap(list, &mut work.list);
        Ok(())
    }
}

/// The planes around the rays of some pixels.
fn cone(lens: &Lens, Area { left, top, right, bottom }: Area) -> [Vec4; 4] {
    let [x, y, w] = [0, 1, 3].map(|row| lens.to_pixels.row(row));
    let [left, top, right, bottom] = [left - 1, top - 1, right + 1, bottom + 1].map(f64::from);
    [x - w * left, y - w * top, w * right - x, w * bottom - y].map(|plane| plane.as_vec4())
}

impl Work {
    fn note_visits(&mut self, plan: &Plan) {
        let visit_of = |path: &super::walk::Path| Visit {
            group: path.group,
            parent: path.entry.map_or(-1, |entry| entry.parent as i32),
            portal: path.entry.map_or(-1, |entry| plan.facet(entry.facet).portal as i32),
            bounds: path.outline.bounds.into(),
        };
        self.shown.clear();
        match visit_of(&self.walk.paths[0]) {
            all if all.group == NO_GROUP => {
                self.shown.extend((0..plan.rooms.len() as u32).map(|group| Visit { group, ..all }))
            }
            _ => self.shown.extend(self.walk.paths.iter().map(visit_of)),
        }
    }
}

struct Filler<'a> {
    plan: &'a Plan,
    assets: &'a Assets,
    cast: &'a Cast<'a>,
    lens: &'a Lens,
    revision: u64,
    work: &'a mut Work,
}

impl Filler<'_> {
    fn add_cast(&mut self, eye: Option<Vec3A>) -> Result<()> {
        let Self { plan, assets, cast, lens, .. } = *self;
        let Work { list, walk, reach, lighting, cones, objects, members, .. } = &mut *self.work;
        objects.clear();
        members.clear();
        let (view, is_outside) = (cones[0], walk.paths[0].group == NO_GROUP);
        let mut add = |group: u32, object: Object| {
            plan.check_group(group)?;
            if object.draw.count == 0 || !object.zone.reaches(&view) {
                return Ok(false);
            }
            let place = objects.len() as u32;
            objects.push(object);
            if group == NO_GROUP || is_outside {
                members.push((NO_GROUP, place, Vec4::ZERO));
            } else {
                // Past a portal, only the part that has gone through is there.
                let gone_through = |gate: DVec4| (DVec4::W * plan.slack - gate).as_vec4();
                let reached = reach.spread(plan, group, &object.zone).iter();
                members.extend(
                    reached.map(|to| (to.group, place, to.gate.map_or(Vec4::ZERO, gone_through))),
                );
            }
            limit!("the number of groups that objects reach", members.len(), MAX_COUNT);
            Ok(true)
        };

        let mut maker = Maker { assets, lens, eye, vertices: &mut list.vertices, known: None };
        for (place, model) in cast.models.iter().enumerate() {
            let lit = maker.model(model).and_then(|mut object| {
                if object.zone.reaches(&view) {
                    let at_center = model.flags & MODEL_LIT_AT_CENTER != 0;
                    light(&mut object, at_center, &mut list.lights, |zone, found| {
                        lighting.gather(plan, cast.lights, model.group, zone, found);
                    })?;
                }
                add(model.group, object)
            });
            lit.map_err(|error| error.within(format_args!("models[{place}]")))?;
        }
        let polygons = cast.polygons.len();
        for place in 0..polygons + cast.particles.len() {
            let (known, particle) = (maker.vertices.len(), place.wrapping_sub(polygons));
            let added = match cast.polygons.get(place) {
                Some(polygon) => {
                    (maker.polygon(polygon).and_then(|object| add(polygon.group, object)))
                        .map_err(|error| error.within(format_args!("polygons[{place}]")))
                }
                None => (maker.particle(&cast.particles[particle], cast))
                    .and_then(|object| add(cast.particles[particle].group, object))
                    .map_err(|error| error.within(format_args!("particles[{particle}]"))),
            };
            if !added? {
                maker.vertices.truncate(known);
            }
        }
        members.sort_unstable_by_key(|&(group, object, _)| (group, object));
        Ok(())
    }

    fn add_paths(&mut self, parts: &mut [Vec<Part>]) -> Result<()> {
        let paths = self.work.walk.paths.len();
        self.work.runs.restart(paths);
        self.work.blends.clear();
        self.work.blends_of.clear();
        for path in 0..paths {
            let (group, first_blend) = (self.work.walk.paths[path].group, self.work.blends.len());
            self.work.solids.clear();
            for group in if group == NO_GROUP { 0..parts.len() as u32 } else { group..group + 1 } {
                for (place, part) in parts[group as usize].iter_mut().enumerate() {
                    let added = self.add_part(path, group, part);
                    added.map_err(|error| {
                        error.within(format_args!("group {group}: parts[{place}]"))
                    })?;
                }
            }
            self.add_members(path, group)?;
            if path == 0 && group != NO_GROUP {
                self.add_members(path, NO_GROUP)?;
            }
            self.work.blends_of.push(first_blend..self.work.blends.len());
            self.add_runs(path, true)?;
        }
        // On any pixel, all that a path shows is behind all that its parent does.
        (0..paths).rev().try_for_each(|path| self.add_runs(path, false))
    }

    fn add_part(&mut self, path: usize, group: u32, part: &mut Part) -> Result<()> {
        let mesh = part.refresh(self.assets, self.revision)?;
        let mut object = Object { draw: part.draw, zone: part.zone };
        if object.draw.count == 0 || !object.zone.reaches(&self.work.cones[path]) {
            return Ok(());
        }
        let Some(cuts) =
            self.cuts(path, &object, false, |limit, plane| part.oversteps(mesh, limit, plane))
        else {
            return Ok(());
        };
        let Work { list, lighting, objects, .. } = &mut *self.work;
        light(&mut object, false, &mut list.lights, |zone, found| {
            lighting.gather(self.plan, self.cast.lights, group, zone, found);
        })?;
        objects.push(object);
        self.add_entries(self.work.objects.len() as u32 - 1, cuts)
    }

    fn add_members(&mut self, path: usize, group: u32) -> Result<()> {
        let first = self.work.members.partition_point(|member| member.0 < group);
        for place in first..self.work.members.partition_point(|member| member.0 <= group) {
            let (_, place, gate) = self.work.members[place];
            let object = &self.work.objects[place as usize];
            let cuts = match group {
                NO_GROUP => Some(Cuts { unclipped: true, ..Cuts::default() }),
                _ if object.zone.reaches(&self.work.cones[path]) => {
                    self.cuts(path, object, true, |_, _| true)
                }
                _ => None,
            };
            let Some(mut cuts) = cuts else { continue };
            if object.zone.extent(gate)[0] < 0.0 {
                cuts.planes[1] = gate;
            }
            self.add_entries(place, cuts)?;
        }
        Ok(())
    }

    /// The limits of a path that an object reaches past, or none if it is all before the way in.
    /// `oversteps` has the last word on those that its zone reaches past.
    fn cuts(
        &self,
        path: usize,
        object: &Object,
        is_shared: bool,
        mut oversteps: impl FnMut(Limit, DVec4) -> bool,
    ) -> Option<Cuts> {
        let (Work { walk, cones, .. }, Object { draw, zone }) = (&*self.work, object);
        let (own, mut cuts) = (&walk.paths[path], Cuts::default());
        if let Some(entry) = own.entry {
            // What the parent draws too must not blend twice, so it starts where it ends there.
            let is_shared = is_shared || entry.facet.0 == own.group;
            let meets = is_shared && draw.material.blend != MESH_BLEND_SOLID;
            let plane = DVec4::W * if meets { 0.0 } else { 2.0 * self.plan.slack }
                - self.plan.up_to(entry.facet);
            let [least, most] = zone.extent(plane.as_vec4());
            if most < 0.0 {
                return None;
            }
            if least < 0.0 && oversteps((entry.facet, false), plane) {
                cuts.planes[0] = plane.as_vec4();
            }
        }
        for (number, child) in own.children.clone().enumerate() {
            let facet = walk.paths[child].entry?.facet;
            let plane = self.plan.up_to(facet);
            if zone.extent(plane.as_vec4())[0] < 0.0
                && zone.reaches(&cones[child])
                && oversteps((facet, true), plane)
            {
                cuts.exits |= exit_bit(number);
            }
        }
        Some(cuts)
    }

    fn add_entries(&mut self, object: u32, cuts: Cuts) -> Result<()> {
        let Work { objects, solids, blends, .. } = &mut *self.work;
        let Object { draw, zone } = &objects[object as usize];
        let depth_of =
            |point: Vec3A| self.lens.to_pixels.row(2).dot(point.as_dvec3().extend(1.0)) as f32;
        let corners = if draw.mesh.id == 0 { Corners::List } else { Corners::Mesh };
        let whole = Entry { object, corners, cuts, depth: depth_of(zone.center) };
        match draw.material.blend {
            MESH_BLEND_SOLID => solids.push(whole),
            blend if blend == MESH_BLEND_ADD || draw.mesh.id == 0 => blends.push(whole),
            _ => {
                let (mesh, each) =
                    (self.assets.meshes.get(draw.mesh.id, "mesh")?, draw.corners_each());
                let to_world = draw.to_world().unwrap_or_default();
                blends.extend((draw.first..draw.first + draw.count).step_by(each as usize).map(
                    |start| {
                        let sum: Vec3A = mesh
                            .corners(start..start + each)
                            .map(|at| Vec3A::from(at.position))
                            .sum();
                        let depth = depth_of(to_world.transform_point3a(sum / each as f32));
                        Entry { corners: Corners::Copied(start), depth, ..whole }
                    },
                ));
            }
        }
        let count = blends.len().max(objects.len());
        limit!("the number of draws", count, MAX_COUNT);
        self.assets.meshes.budget().check_growing::<Entry>(count)
    }

    fn add_runs(&mut self, path: usize, solid: bool) -> Result<()> {
        let Work { list, walk, runs, objects, solids, blends, blends_of, .. } = &mut *self.work;
        let entries = if solid { &mut solids[..] } else { &mut blends[blends_of[path].clone()] };
        let material = |entry: &Entry| &objects[entry.object as usize].draw.material;
        let start =
            |entry: &Entry| if let Corners::Copied(start) = entry.corners { start } else { 0 };
        if !solid && entries.iter().all(|entry| material(entry).blend == MESH_BLEND_ADD) {
            // Sums come out the same in any order, so they take the one with the fewest batches.
            let is_cut = |entry: &Entry| entry.cuts.planes.map(|plane| plane != Vec4::ZERO);
            entries.sort_unstable_by_key(|entry| {
                (entry.cuts.exits, is_cut(entry), material(entry).texture.id, entry.object)
            });
        } else if !solid {
            entries.sort_unstable_by(|a, b| {
                b.depth.total_cmp(&a.depth).then((a.object, start(a)).cmp(&(b.object, start(b))))
            });
        }
        runs.add(
            Shown { plan: self.plan, walk, assets: self.assets, objects, path, solid },
            entries,
            list,
        )?;
        self.assets.meshes.budget().check_growing::<u8>(list.pass().bytes())
    }
}

/// Gives an object its lights, which `gather` adds to the list's.
fn light(
    object: &mut Object,
    at_center: bool,
    lights: &mut Vec<Light>,
    gather: impl FnOnce(&Zone, &mut Vec<Light>),
) -> Result<()> {
    let (Object { draw, zone }, first) = (object, lights.len());
    if draw.material.flags & MATERIAL_UNLIT != 0 {
        return Ok(());
    }
    gather(zone, lights);
    if at_center {
        let shine = |light: Light| Lamp::new(&light).map(|lamp| lamp.as_point().at(zone.center));
        let sum: Vec3A = lights.drain(first..).map(shine).sum::<Result<_>>()?;
        let Color { r, g, b, .. } = &mut draw.material.darkness;
        [r, g, b]
            .into_iter()
            .zip(sum.to_array())
            .for_each(|(dark, light)| *dark = dark.saturating_sub(light as u8));
    } else if lights.len() > first {
        limit!("the number of lights that reach it", lights.len() - first, MAX_DRAW_LIGHTS);
        limit!("the number of lights in the list", lights.len(), MAX_COUNT);
        (draw.first_light, draw.light_count) = (first as u32, (lights.len() - first) as u32);
    }
    Ok(())
}

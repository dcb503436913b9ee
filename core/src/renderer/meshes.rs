//! Meshes and textures, and the passes and lists that draw them.

use super::{Renderer, timed};
use crate::abi::*;
use crate::mesh::batch::{Clear, MeshCommand};
use crate::mesh::{
    self, Assets, Geometry, Lens, MeshDestination, MeshRecording, Mipmaps, Pass, PassList,
};
use crate::{Result, limit, require};

impl Renderer {
    /// A new mesh. With no indices, the vertices are taken in order.
    pub fn create_mesh(&mut self, vertices: &[Vertex], indices: &[u32]) -> Result<Mesh> {
        let geometry = Geometry::new(self.budget(), vertices, indices)?;
        Ok(Mesh { id: self.assets.meshes.insert(geometry)? })
    }

    /// Destroys a mesh. Draws already made keep their pixels.
    pub fn destroy_mesh(&mut self, mesh: Mesh) -> Result<()> {
        let slot = self.assets.meshes.slot(mesh.id, "mesh")?;
        self.before_mesh_write(slot)?;
        self.backend.release_mesh(slot);
        self.assets.meshes.remove(mesh.id, "mesh").map(drop)
    }

    /// Replaces some of a mesh's vertices. Draws already made keep the old ones.
    pub fn update_mesh(&mut self, mesh: Mesh, first: u32, vertices: &[Vertex]) -> Result<()> {
        let slot = self.assets.meshes.slot(mesh.id, "mesh")?;
        self.assets.meshes[slot].check_update(first, vertices)?;
        if !vertices.is_empty() {
            self.before_mesh_write(slot)?;
            self.backend.invalidate_mesh(slot, self.assets.meshes[slot].update(first, vertices));
        }
        Ok(())
    }

    /// A new texture, from an image as it is now.
    pub fn create_texture(&mut self, desc: &TextureDesc) -> Result<Texture> {
        let mipmaps = self.mipmaps(desc)?;
        Ok(Texture { id: self.assets.textures.insert(mipmaps)? })
    }

    /// Destroys a texture. Draws already made keep their pixels.
    pub fn destroy_texture(&mut self, texture: Texture) -> Result<()> {
        self.forget_texture(self.assets.textures.slot(texture.id, "texture")?)?;
        self.assets.textures.remove(texture.id, "texture").map(drop)
    }

    /// Makes a texture anew. Draws already made keep the old one.
    pub fn update_texture(&mut self, texture: Texture, desc: &TextureDesc) -> Result<()> {
        let slot = self.assets.textures.slot(texture.id, "texture")?;
        let mipmaps = self.mipmaps(desc)?;
        self.forget_texture(slot)?;
        self.assets.textures[slot] = mipmaps;
        Ok(())
    }

    /// What scenes look at to learn the shapes of meshes and the sizes of textures.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Draws a pass. If one of its draws is at fault, none is drawn.
    pub fn draw_meshes(&mut self, canvas: Canvas, pass: &Pass<'_>) -> Result<()> {
        let state = self.canvases.get(canvas.id, "canvas")?;
        let to = state.destination(&self.images)?;
        require!(!to.indexed, "the canvas's target is indexed, and meshes need an RGBA one");
        let (slot, clip) = (to.target.expect("a canvas draws on an image"), to.clip);
        let target = self.images[slot].area();
        limit!("the target's longer side", target.width().max(target.height()), MAX_TEXTURE_SIDE);
        let lens = Lens::new(&pass.camera, &state.view(target))?;
        self.images[slot].claim_depths()?;
        let MeshRecording { is_open, batch, .. } = &self.mesh_recording;
        if self.pending_target != Some(slot) || !is_open || batch.is_full() {
            self.draw_pending()?;
            (self.pending_target, self.mesh_recording.is_open) = (Some(slot), true);
            self.mesh_recording.leaves_opaque = self.images[slot].opaque;
        }
        let to = MeshDestination { assets: &self.assets, lens, target, clip };
        let culled = self.mesh_recording.add(pass, &to)?;
        self.stats.quads += pass.draws.len() as u64;
        self.stats.culled += culled;
        Ok(())
    }

    /// A new, empty list.
    pub fn create_mesh_list(&mut self) -> Result<MeshList> {
        Ok(MeshList { id: self.mesh_lists.insert(PassList::default())? })
    }

    /// Destroys a list.
    pub fn destroy_mesh_list(&mut self, list: MeshList) -> Result<()> {
        let held = self.mesh_lists.remove(list.id, "list")?;
        self.list_claim.note(held.bytes(), 0);
        Ok(())
    }

    /// A list's pass.
    pub fn mesh_list(&self, list: MeshList) -> Result<Pass<'_>> {
        self.mesh_lists.get(list.id, "list").map(PassList::pass)
    }

    /// Lets a scene, which is shown the meshes and textures, replace a list's pass.
    pub fn fill_mesh_list(
        &mut self,
        list: MeshList,
        fill: impl FnOnce(&Assets, &mut PassList) -> Result<()>,
    ) -> Result<()> {
        let held = self.mesh_lists.get_mut(list.id, "list")?;
        let (before, filled) = (held.bytes(), fill(&self.assets, held));
        self.list_claim.note(before, held.bytes());
        filled
    }

    /// Draws a list's pass.
    pub fn draw_mesh_list(&mut self, canvas: Canvas, list: MeshList) -> Result<()> {
        let slot = self.mesh_lists.slot(list.id, "list")?;
        let held = std::mem::take(&mut self.mesh_lists[slot]);
        let drawn = self.draw_meshes(canvas, &held.pass());
        self.mesh_lists[slot] = held;
        drawn
    }

    /// The nearest triangle of a list that is drawn on a pixel of the target.
    pub fn pick_mesh(&self, list: MeshList, pixel: Point) -> Result<MeshHit> {
        mesh::pick(&self.mesh_list(list)?, &self.assets, pixel)
    }

    /// Hands the batch of meshes in hand to the backend.
    pub(super) fn draw_pending_meshes(&mut self) -> Result<()> {
        let mut drawn = Ok(());
        if let Some(target) = self.pending_target.take()
            && !self.mesh_recording.batch.commands.is_empty()
        {
            drawn = self.persist(|this| this.draw_mesh_batch(target));
        }
        self.mesh_recording.restart();
        drawn
    }

    /// One attempt at the batch of meshes in hand, which is not empty and stays there.
    fn draw_mesh_batch(&mut self, target: u32) -> Result<()> {
        let Self { backend, images, assets, mesh_recording, stats, lost, .. } = self;
        let MeshRecording { batch, leaves_opaque, .. } = &*mesh_recording;
        stats.batches += 1;
        let drawn = timed(&mut stats.draw_nanoseconds, || {
            backend.draw_meshes(images, assets, target, batch)
        });
        let whole = images[target].area();
        if matches!(batch.commands[0], MeshCommand::Clear(Clear { bounds, color: Some(_), .. }) if bounds == whole)
        {
            lost.set(target, false);
        }
        images[target].opaque = *leaves_opaque && drawn.is_ok() && !lost.has(target);
        images.touch(target);
        drawn
    }

    fn before_mesh_write(&mut self, slot: u32) -> Result<()> {
        let reader = *self.assets.meshes[slot].read_by_batch.get_mut();
        if reader == self.mesh_recording.serial { self.draw_pending() } else { Ok(()) }
    }

    fn forget_texture(&mut self, slot: u32) -> Result<()> {
        if *self.assets.textures[slot].read_by_batch.get_mut() == self.mesh_recording.serial {
            self.draw_pending()?;
        }
        self.backend.release_texture(slot);
        Ok(())
    }

    fn mipmaps(&mut self, desc: &TextureDesc) -> Result<Mipmaps> {
        let image = self.describe_image(desc.image)?;
        require!(image.format != FORMAT_ALPHA8, "image has only alpha: a texture needs colours");
        Mipmaps::new(&self.budget().clone(), desc, &image, |texels, stride| {
            let (format, pitch) = (FORMAT_RGBA8_PREMULTIPLIED, stride as u32 * 4);
            let transfer = Transfer { format, pitch, palette: desc.palette, ..Transfer::default() };
            self.read_image(desc.image, &transfer, bytemuck::cast_slice_mut(texels))
        })
    }
}

//! Lists: quads in drawing order, which scenes fill and the game may read and add to.

use super::Renderer;
use crate::abi::*;
use crate::budget::capacity_bytes;
use crate::images::Images;
use crate::{Result, limit, require};

impl Renderer {
    /// A new, empty list.
    pub fn create_list(&mut self) -> Result<List> {
        Ok(List { id: self.lists.insert(Vec::new())? })
    }

    /// Destroys a list.
    pub fn destroy_list(&mut self, list: List) -> Result<()> {
        let held = self.lists.remove(list.id, "list")?;
        self.list_claim.note(capacity_bytes(&held), 0);
        Ok(())
    }

    /// A list's quads.
    pub fn list(&self, list: List) -> Result<&[Quad]> {
        Ok(self.lists.get(list.id, "list")?)
    }

    /// Empties a list.
    pub fn clear_list(&mut self, list: List) -> Result<()> {
        self.lists.get_mut(list.id, "list").map(Vec::clear)
    }

    /// Puts quads into a list, before the one at `index`. They are checked when they are drawn.
    pub fn insert_quads(&mut self, list: List, index: usize, quads: &[Quad]) -> Result<()> {
        let held = self.lists.get_mut(list.id, "list")?;
        require!(index <= held.len(), "index is {index}, and the list has {} quads", held.len());
        let length = held.len() + quads.len();
        limit!("the length of the list", length, MAX_COUNT);
        self.list_claim.make_room(held, length)?;
        held.splice(index..index, quads.iter().copied());
        Ok(())
    }

    /// Lets a scene, which is shown the images, write a list anew. If it fails the list is unchanged.
    #[inline]
    pub fn fill_list(
        &mut self,
        list: List,
        fill: impl FnOnce(&Images, &mut Vec<Quad>) -> Result<()>,
    ) -> Result<()> {
        let Self { lists, spare_list, list_claim, images, .. } = self;
        let (held, before) = (lists.get_mut(list.id, "list")?, capacity_bytes(spare_list));
        let filled = fill(images, spare_list);
        if filled.is_err() {
            spare_list.clear();
            spare_list.shrink_to(before / size_of::<Quad>());
        }
        list_claim.note(before, capacity_bytes(spare_list));
        filled.map(|()| std::mem::swap(held, spare_list))
    }
}

//! Lists: quads in drawing order, which scenes fill and the game may read and add to.

use super::Renderer;
use crate::abi::*;
use crate::images::Images;
use crate::{Result, limit, require};

impl Renderer {
    /// A new, empty list.
    pub fn create_list(&mut self) -> Result<List> {
        Ok(List { id: self.lists.insert(Vec::new())? })
    }

    /// Destroys a list.
    pub fn destroy_list(&mut self, list: List) -> Result<()> {
        self.lists.remove(list.id, "list").map(drop)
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
        limit!("the length of the list", held.len() + quads.len(), MAX_COUNT);
        held.splice(index..index, quads.iter().copied());
        Ok(())
    }

    /// A list for a scene to fill, and the images whose sizes it needs.
    pub fn list_to_fill(&mut self, list: List) -> Result<(&mut Vec<Quad>, &Images)> {
        Ok((self.lists.get_mut(list.id, "list")?, &self.images))
    }
}

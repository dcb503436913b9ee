//! The side-object order.
//!
//! A walker belongs to the lower of the two tiles that it is between, so it is drawn after what
//! stands at the front edge of the upper one, which should hide it. The cure is to draw those
//! things again after the walker. Keeping only each one's last draw gives the same picture for
//! opaque sprites, and blends translucent ones once.

use super::World;
use super::entities::{Entry, Staging};
use super::order::{Step, Turn};
use crate::Result;
use crate::abi::*;
use std::ops::Range;

const ALL_LAYERS: [u8; 2] = [0, 255];

impl World {
    /// Gives later turns to the sorted entries and the walls that must cover an animated entity.
    pub(super) fn move_side_objects(&self, staging: &mut Staging) -> Result<()> {
        let Staging { entries, turns, moves, moved_walls, .. } = staging;
        moves.clear();
        let (count, mut last_tile) = (turns.len(), None);
        for at in 0..count {
            let Entry { tile, animated, .. } = entries[turns[at].entry()];
            if !animated
                || !turns[at].is_in(Step::NormalList)
                || last_tile.replace(tile) == Some(tile)
            {
                continue;
            }
            let listed = |dx: i32, dy: i32, list: Step, layers: [u8; 2]| {
                self.listed(&turns[..count], Point { x: tile.x + dx, y: tile.y + dy }, list, layers)
            };
            let mut again = |found: Range<usize>, step: Step| {
                moves.extend(found.map(|at| {
                    (at, Turn::new(tile, step, turns[at].layer()).taken_by(turns[at].entry()))
                }));
            };
            let south_side = listed(-1, 0, Step::NormalList, [DRAWING_LAYER_SOUTH_SIDE; 2]);
            again(south_side.clone(), Step::SouthSideAgain);
            again(
                listed(0, -1, Step::NormalList, [DRAWING_LAYER_EAST_SIDE; 2]),
                Step::EastSideAgain,
            );

            let left = Point { x: tile.x - 1, y: tile.y + 1 };
            let has_wall = self.has_tile(left) && self.tile(left.x, left.y).north_wall.sprite != 0;
            let early = listed(-1, 1, Step::EarlyList, ALL_LAYERS);
            let north_side = listed(-1, 1, Step::NormalList, [DRAWING_LAYER_NORTH_SIDE; 2]);
            if has_wall || [&south_side, &early, &north_side].iter().any(|found| !found.is_empty())
            {
                again(early, Step::LeftEarlyAgain);
                again(listed(-1, 1, Step::NormalList, ALL_LAYERS), Step::LeftNormalAgain);
            }
            if has_wall {
                moved_walls.push(Turn::new(left, Step::NorthWall, 0));
                let wall = Entry { tile: left, animated: false, figure: None };
                turns.push(
                    Turn::new(tile, Step::LeftWallAgain, 0).taken_by(Entry::add(entries, wall)?),
                );
            }
        }
        for &(at, turn) in moves.iter() {
            turns[at] = turns[at].max(turn);
        }
        moved_walls.sort_unstable();
        turns.sort_unstable();
        Ok(())
    }

    /// Where the sorted turns of one list of a tile are, between two drawing layers.
    fn listed(&self, turns: &[Turn], tile: Point, list: Step, layers: [u8; 2]) -> Range<usize> {
        if !self.has_tile(tile) {
            return 0..0;
        }
        let [first, last] = layers.map(|layer| Turn::new(tile, list, layer));
        let last = last.taken_by(MAX_COUNT as usize - 1);
        turns.partition_point(|&turn| turn < first)..turns.partition_point(|&turn| turn <= last)
    }
}

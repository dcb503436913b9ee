//! The host's copy of every image and table: the truth that outlives any backend.

use crate::abi::*;
use crate::area::Area;
use crate::pool::{Pool, bad_handle};
use crate::{Budget, Claim, Result, limit, require};
use std::ops::{Index, IndexMut, Range};
use std::sync::atomic::AtomicU64;

/// What each texel of a bitmap is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Four bytes of premultiplied RGBA.
    Rgba,
    /// An index.
    Index,
    /// An index, then 255 if it is present and 0 if not.
    IndexCoverage,
    /// A byte of coverage.
    Alpha,
    /// An entry of a table, whose width is 256.
    Table,
}

impl Storage {
    /// The size of a texel.
    #[inline]
    pub const fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::IndexCoverage => 2,
            Self::Index | Self::Alpha | Self::Table => 1,
        }
    }

    /// Whether texels are palette indices.
    #[inline]
    pub const fn is_indexed(self) -> bool {
        matches!(self, Self::Index | Self::IndexCoverage)
    }

    /// The sample for a zero-extended texel, given the lookup for byte texels.
    #[inline(always)]
    pub fn sample(self, texel: u32, look_up: impl FnOnce(u8) -> u32) -> u32 {
        match self {
            Self::Rgba => texel,
            Self::IndexCoverage if texel < 256 => 0,
            _ => look_up(texel as u8),
        }
    }
}

/// The texels of one image or table. A GPU holds them in the same layout.
pub struct Bitmap {
    /// Rows, top first.
    pub words: Vec<u32>,
    /// In texels.
    pub width: i32,
    /// In texels.
    pub height: i32,
    /// Texels from one row to the next: a multiple of four, so that rows start on words.
    pub stride: usize,
    /// What a texel is.
    pub storage: Storage,
    /// The transparent index, or the transparent colour without its alpha.
    pub key: Option<u32>,
    /// Changes whenever the texels do, to a value that no other bitmap has had.
    pub revision: u64,
    /// Set by a backend that has drawn on its own copy, which makes `words` out of date.
    pub newer_on_device: bool,
    /// Every texel of this RGBA image is known to have alpha 255.
    pub(crate) opaque: bool,
    /// The game's format at creation.
    pub(crate) format: Format,
    /// The serial of the last batch that reads it. Atomic only so that threads can share bitmaps.
    pub(crate) read_by_batch: AtomicU64,
    /// The game made it, and not a scene or the renderer, so the game may destroy it.
    pub(crate) is_the_games: bool,
    /// Meshes have been drawn on it, so `claim` covers its depths too.
    has_depths: bool,
    claim: Claim,
}

impl Bitmap {
    /// A bitmap of zeros.
    pub(crate) fn new(budget: &Budget, width: i32, height: i32, storage: Storage) -> Result<Self> {
        Self::aligned(budget, width, height, storage, 4)
    }

    /// The same, with a stride that is a multiple of so many texels.
    pub(crate) fn aligned(
        budget: &Budget,
        width: i32,
        height: i32,
        storage: Storage,
        alignment: usize,
    ) -> Result<Self> {
        let stride = (width as usize).next_multiple_of(alignment);
        let bytes = stride as u64 * height as u64 * storage.bytes() as u64;
        limit!("the image's size in bytes", bytes, MAX_IMAGE_BYTES);
        let mut claim = budget.nothing();
        Ok(Self {
            words: claim.zeroed(bytes as usize / 4)?,
            width,
            height,
            stride,
            storage,
            key: None,
            revision: 0,
            newer_on_device: false,
            opaque: false,
            format: FORMAT_DEFAULT,
            read_by_batch: AtomicU64::new(0),
            is_the_games: false,
            has_depths: false,
            claim,
        })
    }

    /// Claims the depths that a backend keeps for a target of meshes.
    pub(crate) fn claim_depths(&mut self) -> Result<()> {
        if !self.has_depths {
            self.claim.grow(self.bytes().len())?;
            self.has_depths = true;
        }
        Ok(())
    }

    /// All of it.
    #[inline]
    pub fn area(&self) -> Area {
        Area { left: 0, top: 0, right: self.width, bottom: self.height }
    }

    /// Bytes from one row to the next.
    #[inline]
    pub fn pitch(&self) -> usize {
        self.stride * self.storage.bytes()
    }

    /// The texels as bytes.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// The texels as bytes.
    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.words)
    }

    /// Where the part of row `y` that lies in `area`'s columns is, in bytes.
    #[inline]
    pub fn row_range(&self, area: Area, y: usize) -> Range<usize> {
        let byte = |x: i32| (y * self.stride + x as usize) * self.storage.bytes();
        byte(area.left)..byte(area.right)
    }

    /// One texel, zero-extended.
    #[inline]
    pub fn texel(&self, at: Point) -> u32 {
        let mut texel = [0; 4];
        let range = self.row_range(Area::new(at.x, at.y, 1, 1), at.y as usize);
        texel[..range.len()].copy_from_slice(&self.bytes()[range]);
        u32::from_le_bytes(texel)
    }

    /// The transparent index, if this image has one.
    #[inline]
    pub(crate) fn key_index(&self) -> Option<u8> {
        self.key.filter(|_| self.storage == Storage::Index).map(|key| key as u8)
    }
}

/// Refuses a size that no image can have.
pub(crate) fn check_size(width: i32, height: i32) -> Result<()> {
    require!(width > 0 && height > 0, "the size is {width}x{height}, must be at least 1x1");
    limit!("width", width, MAX_IMAGE_SIDE);
    limit!("height", height, MAX_IMAGE_SIDE);
    Ok(())
}

/// All bitmaps of a renderer. Commands and backends name them by slot.
pub struct Images {
    pub(crate) pool: Pool<Bitmap>,
    revision: u64,
}

impl Images {
    pub(crate) fn within(budget: &Budget) -> Self {
        Self { pool: Pool::within(budget), revision: 0 }
    }

    /// The renderer's budget.
    #[inline]
    pub fn budget(&self) -> &Budget {
        self.pool.budget()
    }

    pub(crate) fn insert(&mut self, mut bitmap: Bitmap) -> Result<u64> {
        self.revision += 1;
        bitmap.revision = self.revision;
        self.pool.insert(bitmap)
    }

    /// Notes that a bitmap's texels have changed.
    pub(crate) fn touch(&mut self, slot: u32) {
        self.revision += 1;
        self.pool[slot].revision = self.revision;
    }

    /// The latest revision of any bitmap.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The slot of a live image.
    #[inline]
    pub(crate) fn image(&self, image: Image, name: &str) -> Result<u32> {
        self.slot(image.id, false, name)
    }

    /// The slot of a live table.
    #[inline]
    pub(crate) fn table(&self, table: Table, name: &str) -> Result<u32> {
        self.slot(table.id, true, name)
    }

    #[inline]
    fn slot(&self, id: u64, is_table: bool, name: &str) -> Result<u32> {
        let slot = self.pool.slot(id, name)?;
        if (self[slot].storage == Storage::Table) != is_table {
            return Err(bad_handle(id, name));
        }
        Ok(slot)
    }
}

impl Index<u32> for Images {
    type Output = Bitmap;

    #[inline]
    fn index(&self, slot: u32) -> &Bitmap {
        &self.pool[slot]
    }
}

impl IndexMut<u32> for Images {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut Bitmap {
        &mut self.pool[slot]
    }
}

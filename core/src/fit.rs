//! Where a layer of a composition lands, and the quad that draws it there.

use crate::abi::*;
use crate::area::Area;
use crate::error::unused;
use crate::images::{Images, Storage, check_size};
use crate::{Result, fail, limit, require};

impl Output {
    /// All of the output, if its size is one that an image can have.
    pub(crate) fn area(&self) -> Result<Area> {
        check_size(self.width, self.height).map_err(|error| error.within("output"))?;
        Ok(Area::new(0, 0, self.width, self.height))
    }
}

impl Layer {
    /// The quad that draws the layer on `output`, with its source and size spelled out.
    pub(crate) fn quad(&self, output: Area, images: &Images) -> Result<Quad> {
        unused(self.reserved)?;
        let bitmap = &images[images.image(self.image, "image")?];
        require!(bitmap.storage != Storage::Alpha, "an alpha image has no colours to show");
        require!(
            self.palette.id != 0 || !bitmap.storage.is_indexed(),
            "palette is a null handle, and the image is indexed"
        );
        let source = bitmap.area().part(self.source, "source")?;
        require!(!source.is_empty(), "source is {}, which holds no pixel", self.source);
        let room = if self.area == Rect::default() { output } else { self.area.checked("area")? };
        limit!("the area's size", room.width().max(room.height()), MAX_IMAGE_SIDE);

        let texels = [source.width(), source.height()];
        let [width, height] = self.size(texels, [room.width(), room.height()])?;
        let centred = i32::from(self.fit != FIT_SCALE);
        let mut quad = Quad {
            image: self.image,
            palette: self.palette,
            source: source.into(),
            x: room.left.saturating_add(centred * (room.width() - width) / 2),
            y: room.top.saturating_add(centred * (room.height() - height) / 2),
            width,
            // An empty layer must not take its source's size.
            height: height.max(1),
            filter: self.filter,
            transparency: self.transparency,
            ..Quad::default()
        };
        // At a whole multiple the two are the same, and nearest is free of rounding.
        if self.filter == FILTER_SHARP && width % texels[0] == 0 && height % texels[1] == 0 {
            quad.filter = FILTER_NEAREST;
        }
        limit!(
            "the offset",
            self.offset.x.unsigned_abs().max(self.offset.y.unsigned_abs()),
            MAX_COORDINATE
        );
        quad.shift(self.offset);
        quad.clip_to(room);
        quad.sized(images)
    }

    fn size(&self, texels: [i32; 2], room: [i32; 2]) -> Result<[i32; 2]> {
        let shape = match [self.aspect_width, self.aspect_height] {
            [0, 0] => texels,
            [0, _] | [_, 0] => {
                fail!(
                    InvalidArgument,
                    "aspect_width and aspect_height must both be set, or neither"
                )
            }
            shape => shape.map(i32::from),
        };
        let ([texels, room, shape], rounded) =
            ([texels, room, shape].map(|pair| pair.map(i64::from)), |top: i64, bottom: i64| {
                ((2 * top + bottom) / (2 * bottom)).max(1)
            });
        let width_at = |height: i64| rounded(height * shape[0], shape[1]);
        let largest = match room[0] * shape[1] >= room[1] * shape[0] {
            true => [width_at(room[1]), room[1]],
            false => [room[0], rounded(room[0] * shape[1], shape[0])],
        };
        let size = match self.fit {
            FIT_ASPECT => largest,
            FIT_STRETCH => room,
            FIT_INTEGER => (1..=room[1] / texels[1])
                .rev()
                .map(|factor| factor * texels[1])
                .map(|height| {
                    [rounded(height * shape[0], shape[1] * texels[0]) * texels[0], height]
                })
                .find(|size| size[0] <= room[0])
                .unwrap_or(largest),
            FIT_SCALE => {
                let scale = if self.scale == 0.0 { 1.0 } else { self.scale };
                require!(scale > 0.0, "scale is {scale}, must be positive");
                limit!("scale", scale.ceil(), MAX_ZOOM);
                let width = (texels[1] * shape[0]) as f64 / shape[1] as f64;
                [width, texels[1] as f64].map(|side| (side * scale).round().max(1.0) as i64)
            }
            other => fail!(InvalidArgument, "fit is {other}, not an RST_FIT_* value"),
        };
        limit!("the layer's size", size[0].max(size[1]), MAX_COORDINATE);
        Ok(size.map(|side| side as i32))
    }
}

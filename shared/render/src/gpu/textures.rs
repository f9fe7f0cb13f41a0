//! An artwork's pictures on the device.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use notan_graphics::prelude::{Device, Texture, TextureFilter, TextureWrap};

use super::Sampling;
use crate::{
    RenderError,
    allowance::Allowance,
    artwork::{Artwork, LARGE_PIXELS},
    bitmap::Bitmap,
};

/// Its colours and its surface, for one way of sampling them.
pub struct Textures {
    colours: Texture,
    surface: Option<Texture>,
    uploaded_rows: AtomicU32,
}

impl Textures {
    /// The ids of an artwork's colours and surface, which are uploaded the first time. A large one may take several
    /// frames' allowance, and until then a smaller copy stands in.
    pub(super) fn ids(
        device: &mut Device,
        artwork: &Artwork,
        sampling: Sampling,
        allowance: &mut Allowance,
    ) -> Result<[Option<u64>; 2], RenderError> {
        let (slot, size) = (&artwork.textures[sampling.index()], artwork.colours.size.as_uvec2());
        let fits = size.max_element() <= device.limits().max_texture_size;
        while fits && slot.get().is_none_or(|textures| textures.uploaded_rows.load(Relaxed) < size.y) {
            let mut go_on = || match slot.get() {
                Some(textures) => textures.upload_band(device, artwork),
                None => Self::empty(device, artwork, sampling).map(|empty| _ = slot.set(empty)),
            };
            match if artwork.is_large() { allowance.spend(go_on) } else { Some(go_on()) } {
                Some(outcome) => outcome?,
                None => break,
            }
        }
        match slot.get().filter(|textures| textures.uploaded_rows.load(Relaxed) == size.y) {
            Some(textures) => Ok([Some(textures.colours.id()), textures.surface.as_ref().map(Texture::id)]),
            None => Self::ids(device, artwork.half(), sampling, allowance),
        }
    }

    fn empty(device: &mut Device, artwork: &Artwork, sampling: Sampling) -> Result<Self, String> {
        let (size, wrap) =
            (artwork.colours.size.as_uvec2(), if sampling.repeats { TextureWrap::Repeat } else { TextureWrap::Clamp });
        let mut create = |is_nearest| {
            let filter = if is_nearest { TextureFilter::Nearest } else { TextureFilter::Linear };
            device.create_texture().with_size(size.x, size.y).with_filter(filter, filter).with_wrap(wrap, wrap).build()
        };
        let colours = create(sampling.nearest)?;
        // Filtering the relief would take a tenth of a frame on a software rasteriser, and hardly shows.
        let surface = artwork.surface.as_ref().map(|_| create(true)).transpose()?;
        Ok(Self { colours, surface, uploaded_rows: AtomicU32::new(0) })
    }

    fn upload_band(&self, device: &mut Device, artwork: &Artwork) -> Result<(), String> {
        let (size, top) = (artwork.colours.size.as_uvec2(), self.uploaded_rows.load(Relaxed));
        let rows = (LARGE_PIXELS as u32).div_ceil(size.x).min(size.y - top);
        let mut upload = |(texture, bitmap): (&Texture, &Bitmap)| {
            let band = bitmap.pixels[(top * size.x) as usize..][..(rows * size.x) as usize].as_flattened();
            device.update_texture(&mut texture.clone()).with_y_offset(top).with_height(rows).with_data(band).update()
        };
        upload((&self.colours, &artwork.colours))?;
        self.surface.iter().zip(&artwork.surface).try_for_each(upload)?;
        self.uploaded_rows.store(top + rows, Relaxed);
        Ok(())
    }
}

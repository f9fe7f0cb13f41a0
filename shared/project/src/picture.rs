//! Images as assets: a PNG file, or the first frame of an Aseprite file.

use std::io::Cursor;

use image::{ImageDecoder, ImageError, codecs::png::PngDecoder};
use ledge_format::{Colour, Size, limits};

use crate::{Aseprite, Asset, AssetFault};

/// An image: red, green, blue and alpha in sRGB, not premultiplied.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture(pub image::RgbaImage);

impl Picture {
    /// Its width and height in pixels.
    pub fn size(&self) -> Size {
        Size::new(self.0.width() as i32, self.0.height() as i32)
    }

    /// It with a tileset's `transparent` colour made clear.
    #[must_use]
    pub fn without(mut self, transparent: Option<Colour>) -> Self {
        self.0.pixels_mut().filter(|pixel| transparent == Some(Colour(pixel.0))).for_each(|pixel| pixel.0 = [0; 4]);
        self
    }
}

fn broken(error: ImageError) -> AssetFault {
    AssetFault::new(format!("this is not a whole PNG image: {error}"))
}

fn open_png(bytes: &[u8]) -> Result<PngDecoder<Cursor<&[u8]>>, AssetFault> {
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(broken)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > limits::IMAGE_SIDE {
        let limit = limits::IMAGE_SIDE;
        return Err(AssetFault::new(format!("too large at {width}x{height}: the limit is {limit} pixels a side")));
    }
    Ok(decoder)
}

impl Asset for Picture {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        if Aseprite::is_in(bytes) {
            return Aseprite::first_frame(bytes).map(Self);
        }
        Ok(Self(image::DynamicImage::from_decoder(open_png(bytes)?).map_err(broken)?.into_rgba8()))
    }
}

/// The width and height of a [`Picture`], which a PNG file gives without being decoded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureSize(pub Size);

impl Asset for PictureSize {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        let (width, height) = if Aseprite::is_in(bytes) {
            Aseprite::first_frame(bytes)?.dimensions()
        } else {
            open_png(bytes)?.dimensions()
        };
        Ok(Self(Size::new(width as i32, height as i32)))
    }
}

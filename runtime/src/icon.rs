//! The window's icon.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat};
use ledge_project::{Assets, Picture};

/// No desktop shows a larger one.
const LONGEST_SIDE_PIXELS: u32 = 256;

/// The asset `icon.png` as a PNG file. It is encoded afresh, because notan panics at a file that it cannot read.
pub fn png(assets: &Assets) -> Option<Vec<u8>> {
    let mut icon = DynamicImage::from(assets.get::<Picture>("icon.png")?.0.clone());
    if icon.width().max(icon.height()) > LONGEST_SIDE_PIXELS {
        icon = icon.thumbnail(LONGEST_SIDE_PIXELS, LONGEST_SIDE_PIXELS);
    }
    let mut file = Cursor::new(Vec::new());
    icon.write_to(&mut file, ImageFormat::Png).ok()?;
    Some(file.into_inner())
}

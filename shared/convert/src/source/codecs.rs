//! Pixels from and to the bytes of an image's file.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, RgbaImage, imageops};
use ledge_format::limits::IMAGE_SIDE;
use ledge_project::{Aseprite, Asset, Picture};

pub(crate) fn encode_png(pixels: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, ImageFormat::Png).expect("any picture with pixels can be written to memory");
    bytes.into_inner()
}

/// The format is told by the bytes, whatever the file is called.
pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let too_large = || format!("it is too large: the limit is {IMAGE_SIDE} pixels a side");
    let pixels = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => Picture::decode(bytes).map_err(|fault| fault.to_string())?.0,
        Ok(format @ (ImageFormat::Jpeg | ImageFormat::Bmp)) => {
            let reader = || ImageReader::with_format(Cursor::new(bytes), format);
            let (width, height) = reader().into_dimensions().map_err(|error| error.to_string())?;
            if width.max(height) > IMAGE_SIDE {
                return Err(too_large());
            }
            reader().decode().map_err(|error| error.to_string())?.into_rgba8()
        }
        Ok(ImageFormat::Gif) => first_gif_frame(bytes).map_err(|error| error.to_string())?.ok_or_else(too_large)?,
        _ if Aseprite::is_in(bytes) => Picture::decode(bytes).map_err(|fault| fault.to_string())?.0,
        _ => return Err("it is not a PNG, JPEG, BMP, GIF or Aseprite image".into()),
    };
    if pixels.is_empty() { Err("it has no pixels".into()) } else { Ok(pixels) }
}

/// `None` if it is too large.
fn first_gif_frame(bytes: &[u8]) -> Result<Option<RgbaImage>, gif::DecodingError> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes)?;
    let (width, height) = (decoder.width().into(), decoder.height().into());
    if u32::max(width, height) > IMAGE_SIDE {
        return Ok(None);
    }
    let mut canvas = RgbaImage::new(width, height);
    if let Some(frame) = decoder.read_next_frame()?
        && let Some(pixels) = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec())
    {
        imageops::replace(&mut canvas, &pixels, frame.left.into(), frame.top.into());
    }
    Ok(Some(canvas))
}

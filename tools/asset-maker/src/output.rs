//! Writing finished assets into their folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use image::{
    DynamicImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

use crate::paint::Painting;

/// The folder that assets are written to.
pub struct Output(PathBuf);

impl Output {
    /// The `assets/` of the checkout that this program was built from.
    pub fn in_checkout() -> Self {
        Self(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets"))
    }

    /// Writes the asset `name`, unless it already holds these bytes.
    pub fn bytes(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.0.join(name);
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        eprintln!("{name}");
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    /// Writes the PNG image `name`.
    pub fn image(&self, name: &str, image: impl Into<DynamicImage>) -> Result<()> {
        let mut bytes = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive);
        image.into().write_with_encoder(encoder)?;
        self.bytes(name, &bytes)
    }

    /// Writes `STEM.png`, and beside it `STEM.normal.png` and `STEM.glow.png` if the painting has any relief or glow.
    pub fn painting(&self, stem: &str, painting: &Painting) -> Result<()> {
        self.image(&format!("{stem}.png"), painting.colours())?;
        if let Some(normals) = painting.normals() {
            self.image(&format!("{stem}.normal.png"), normals)?;
        }
        painting.glow().map_or(Ok(()), |glow| self.image(&format!("{stem}.glow.png"), glow))
    }
}

//! The terrain and backgrounds of the built-in themes. The sizes here go with those in `themes/cave/theme.ron`.

mod chance;
mod crystals;
mod palette;
mod plants;
mod rock;
mod scenery;
mod timber;

use anyhow::Result;
use chance::Chance;
use glam::{Vec2, vec2};
use palette::Palette;

use crate::{output::Output, paint::Painting};

type Painter = fn(&mut Painting, &Palette, &mut Chance);

/// Each picture's name, its variants, the size of one in pixels, and what paints it.
const PICTURES: &[(&str, u32, Vec2, Painter)] = &[
    ("rock", 1, vec2(512.0, 512.0), rock::fill),
    ("rock-top", 8, vec2(96.0, 48.0), rock::top),
    ("rock-bottom", 8, vec2(96.0, 48.0), rock::bottom),
    ("rock-side", 8, vec2(48.0, 96.0), rock::side),
    ("rock-outer-top", 4, vec2(56.0, 56.0), rock::outer_top),
    ("rock-outer-bottom", 4, vec2(56.0, 56.0), rock::outer_bottom),
    ("rock-inner-top", 3, vec2(96.0, 96.0), rock::inner_top),
    ("rock-inner-bottom", 3, vec2(96.0, 96.0), rock::inner_bottom),
    ("stalactites", 5, vec2(64.0, 72.0), rock::stalactites),
    ("moss", 8, vec2(64.0, 40.0), plants::moss),
    ("moss-end", 4, vec2(40.0, 48.0), plants::moss_end),
    ("grass", 6, vec2(64.0, 40.0), plants::grass),
    ("blades", 4, vec2(64.0, 24.0), plants::blades),
    ("flowers", 6, vec2(64.0, 64.0), plants::flowers),
    ("roots", 6, vec2(56.0, 128.0), plants::roots),
    ("ivy", 4, vec2(32.0, 80.0), plants::ivy),
    ("cover", 5, vec2(112.0, 96.0), plants::thicket),
    ("gems", 6, vec2(64.0, 64.0), crystals::gems),
    ("shards", 4, vec2(64.0, 56.0), crystals::hanging),
    ("spikes", 4, vec2(80.0, 56.0), crystals::spikes),
    ("crystal", 1, vec2(256.0, 256.0), crystals::facets),
    ("crystal-edges", 1, vec2(256.0, 256.0), crystals::bevels),
    ("plank", 4, vec2(72.0, 32.0), timber::plank),
    ("plank-end", 2, vec2(24.0, 40.0), timber::plank_end),
    ("bracket", 1, vec2(56.0, 56.0), timber::bracket),
    ("ladder", 3, vec2(64.0, 64.0), timber::ladder),
    ("ladder-top", 1, vec2(64.0, 24.0), timber::ladder_top),
    ("sky", 1, vec2(1024.0, 384.0), scenery::sky),
    ("moon", 1, vec2(2048.0, 256.0), scenery::moon),
    ("far", 1, vec2(1280.0, 400.0), scenery::far),
    ("middle", 1, vec2(1536.0, 576.0), scenery::middle),
    ("near", 1, vec2(2048.0, 640.0), scenery::near),
];

/// Pictures that repeat sideways, and that no light falls on.
const BACKGROUNDS: [&str; 5] = ["sky", "moon", "far", "middle", "near"];

pub fn make(output: &Output) -> Result<()> {
    for palette in [&palette::CAVE, &palette::EMBER] {
        for &(name, variants, size, painter) in PICTURES {
            let (width, height) = (size.x as u32, size.y as u32);
            let (is_fill, is_background) = (matches!(name, "rock" | "crystal"), BACKGROUNDS.contains(&name));
            let mut sheet = Painting::new(width * variants, height);
            for variant in 0..variants {
                let mut painting = Painting::new(width, height).wrapping(is_fill || is_background, is_fill);
                painter(&mut painting, palette, &mut Chance::new(&format!("{}/{name}", palette.name), variant));
                sheet.place(&painting, variant * width, 0);
            }
            let stem = format!("themes/{}/{name}", palette.name);
            if is_background {
                output.image(&format!("{stem}.png"), sheet.colours())?;
            } else {
                output.painting(&stem, &sheet)?;
            }
        }
    }
    Ok(())
}

//! Making art for flat ground follow slopes.
//!
//! Whatever lies along the top of the ground is chosen as if the floor were flat, and then each column of it is
//! lowered onto the real floor, so that it runs unbroken through every join. The rest is cut off under the floor.

use super::{
    flat::{self, MIRROR},
    patch::{Line, Patch},
    surroundings::Site,
};
use crate::{
    gpu::WHOLE,
    theme::{
        Coat, Rule,
        pattern::{NORTH, Neighbours},
    },
};

/// Finer art than this many texels to a tile shows no steps, even if its pixels are hard.
const FINEST_STEPS: f32 = 64.0;
/// How far an outline may stand out from its cell, in tiles.
const OUTLINE: f32 = 0.125;

/// Adds a coat's pictures for ground that is a slope or has one nearby. `body` is what [`Site::body`] gives.
pub fn dress(coat: &Coat, site: &Site, body: Neighbours, out: &mut Vec<Patch>) {
    let flat = |around| {
        let mut patches = Vec::new();
        flat::dress(coat, site.cell, around, &mut patches);
        patches
    };
    let own = site.slope(0, 0);
    let over = site.slope(0, -1).filter(|_| own.is_none() && body.joined & NORTH != 0);
    let floors = site.floors().unwrap_or([Line::level(0.0); 3]);
    match &coat.rule {
        Rule::Slopes(pictures) => {
            let picture = own.map(|slope| (slope, 0)).or(over.filter(|_| is_kin_above(site)).map(|slope| (slope, 1)));
            let Some((tile, is_mirrored)) = picture.and_then(|(slope, row)| pictures.tile_for(slope, row)) else {
                return;
            };
            out.extend(
                flat::tile(coat, tile, WHOLE).map(|patch| if is_mirrored { patch.turned(MIRROR) } else { patch }),
            );
        }
        Rule::Fill { inset, .. } => match own {
            Some(_) => flat(body).into_iter().for_each(|patch| cut_under(coat, patch, floors[1].lowered(*inset), out)),
            None => out.extend(flat(body)),
        },
        Rule::Sheet { pictures, .. } => match (own, over.filter(|_| is_kin_above(site))) {
            (Some(slope), _) if pictures.tile_for(slope, 0).is_some() => {}
            (_, Some(slope)) if pictures.tile_for(slope, 1).is_some() => {}
            (Some(_), _) => {
                let depth = turf_depth(coat, site, 0);
                flat(body).into_iter().for_each(|patch| cut_under(coat, patch, floors[1].lowered(depth), out));
                // Another material beneath draws all of its own cell.
                let is_on_kin = site.joins_block(0, 1) && site.look.traits(site.at(0, 1)).kin == coat.glyph;
                let turf = flat(site.surface()).into_iter().flat_map(|patch| patch.above(Line::level(depth)));
                turf.for_each(|patch| drape(coat, patch, floors, if is_on_kin { 2.0 } else { 1.0 }, out));
            }
            (_, Some(slope)) if pictures.tile_for(slope, 0).is_none() => {
                let hem = Line::of_slope(slope).lowered(turf_depth(coat, site, -1) - 1.0);
                flat(body).into_iter().for_each(|patch| cut_under(coat, patch, hem, out));
            }
            _ => out.extend(flat(body)),
        },
        Rule::Piece { plain, tilts, .. } if plain.is_on_top() => {
            let lowest = if own.is_some() && !site.joins_block(0, 1) { 1.0 + OUTLINE } else { f32::MAX };
            let patches = flat(if own.is_some() { site.surface() } else { body });
            for patch in patches {
                let is_straight = columns(patch).all(|(column, _)| floors[column] == floors[1]);
                if *tilts && is_straight && !coat.pixelated && floors[1].fall != 0.0 && lowest == f32::MAX {
                    out.extend(patch.tilted(floors[1]));
                } else {
                    drape(coat, patch, floors, lowest, out);
                }
            }
        }
        Rule::Piece { .. } => {
            for (column, part) in flat(body).into_iter().flat_map(columns) {
                match floors[if own.is_some() { 1 } else { column }] {
                    floor if floor.fall != 0.0 && floor.at(column as f32 - 0.5) > 0.0 || own.is_some() => {
                        cut_under(coat, part, floor.lowered(OUTLINE), out);
                    }
                    _ => out.push(part),
                }
            }
        }
    }
}

fn is_kin_above(site: &Site) -> bool {
    site.look.traits(site.at(0, -1)).kin == site.look.traits(site.at(0, 0)).kin
}

/// How much of a sheet's top tile follows the slope `dy` rows down: less where it would hide the ground's underside.
fn turf_depth(coat: &Coat, site: &Site, dy: i32) -> f32 {
    if site.joins_block(0, dy + 1) && site.joins_block(0, dy + 2) { coat.turf } else { coat.turf.min(0.5) }
}

/// The parts of a patch that lie to the left of its cell, in it and to its right.
fn columns(patch: Patch) -> impl Iterator<Item = (usize, Patch)> {
    let spans = [(f32::MIN, 0.0), (0.0, 1.0), (1.0, f32::MAX)].into_iter().enumerate();
    spans.filter_map(move |(column, (left, right))| Some((column, patch.between(left, right)?)))
}

/// Lowers each column of a patch onto its floor. In the cell's own column, nothing reaches below `lowest`.
fn drape(coat: &Coat, patch: Patch, floors: [Line; 3], lowest: f32, out: &mut Vec<Patch>) {
    for (column, part) in columns(patch) {
        along(coat, part, floors[column], |strip, floor| match strip.sheared(floor) {
            draped if column == 1 && draped.bounds.max.y > lowest => out.extend(draped.above(Line::level(lowest))),
            draped => out.push(draped),
        });
    }
}

fn cut_under(coat: &Coat, patch: Patch, line: Line, out: &mut Vec<Patch>) {
    along(coat, patch, line, |strip, line| out.extend(strip.below(line)));
}

/// Visits a patch with a line. Pixel art comes a column of texels at a time, each with a level line on the texels' grid.
fn along(coat: &Coat, patch: Patch, line: Line, mut visit: impl FnMut(Patch, Line)) {
    let texels = coat.texels_per_tile;
    if !coat.pixelated || texels > FINEST_STEPS || line.fall == 0.0 {
        return visit(patch, line);
    }
    for column in (patch.bounds.min.x * texels).floor() as i32..(patch.bounds.max.x * texels).ceil() as i32 {
        let [left, middle, right] = [0.0, 0.5, 1.0].map(|share| (column as f32 + share) / texels);
        if let Some(strip) = patch.between(left, right) {
            visit(strip, Line::level((line.at(middle) * texels).floor() / texels));
        }
    }
}

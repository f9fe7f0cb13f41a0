//! Terrain whose own art is hidden, as the shapes that meet bodies.

use egui::{Color32, Stroke};
use ledge_format::{
    Area, Cell, Game, Level, Material, Shape,
    edit::{Lattice, Region},
};

use ledge_sim::ColliderKind;
use ledge_stage::overlay::LEGEND;

use super::{pen::Pen, simulation_marks::colour};
use crate::ui::{shapes, theme};

/// With more cells than this in view, their outlines would run together.
const MOST_CELLS: u64 = 60_000;

/// That of the colliders' legend, or its own for a material that the legend does not tell apart.
fn ink(material: &Material, is_built_in: bool) -> Color32 {
    let kind = match material.shape {
        _ if !is_built_in => return shapes::tint(material),
        shape if shape.points().is_some() => ColliderKind::Spikes,
        Shape::OneWay => ColliderKind::OneWay,
        Shape::Ladder => ColliderKind::Ladder,
        Shape::Empty => ColliderKind::Cover,
        _ => ColliderKind::Solid,
    };
    LEGEND.iter().find(|(other, ..)| *other == kind).map_or(theme::BRIGHT, |(.., ink)| colour(*ink))
}

/// Outlines each material, and tints it that strongly.
pub fn draw(pen: &Pen, level: &Level, game: &Game, tint: f32) {
    let visible = pen.camera.visible().intersection(level.terrain.area());
    if visible.size().cells() > MOST_CELLS {
        return;
    }
    let mut cells = vec![Vec::<Cell>::new(); 128];
    visible.cells().for_each(|cell| cells[usize::from(level.terrain.get(cell).unwrap_or_default().byte())].push(cell));
    let (materials, built_in) = (game.all_materials(), Game::default().all_materials());
    let is_stray = |cells: &&Vec<Cell>| {
        cells.first().and_then(|cell| level.terrain.get(*cell)).is_some_and(|glyph| materials.get(glyph).is_none())
    };
    pen.region(&cells.iter().filter(is_stray).flatten().copied().collect(), Lattice::default(), Color32::MAGENTA, tint);
    for material in materials.iter().filter(|material| material.family.is_some()) {
        let (cells, ink) =
            (&cells[usize::from(material.glyph.byte())], ink(material, built_in.get(material.glyph).is_some()));
        if matches!(material.shape, Shape::Full | Shape::Empty | Shape::Ladder) {
            let region: Region = cells.iter().copied().collect();
            pen.region(&region, Lattice::default(), ink, tint);
            continue;
        }
        pen.painter.extend(cells.iter().map(|&cell| {
            let corners = shapes::outline(material.shape, pen.rect_of(Area::spanning(cell, cell)));
            egui::Shape::convex_polygon(corners, ink.gamma_multiply(tint), Stroke::new(1.0, ink))
        }));
    }
}

//! Lays a map's tiles, values and shapes into its terrain, each as its role says.

use std::borrow::Cow;

use ledge_format::{
    Glyph, Point, Shape,
    art::{Flips, LayerSettings},
    limits::{self, Exceeded},
};

use super::{Build, art::in_level, entities::Placed, terrain::Terrain};
use crate::{
    Role,
    meaning::{LayerMeaning, Mask, TileMeaning, TileReader},
    source::{Cells, Content, Map, Object, ObjectPicture, Outline, TileRef},
};

impl Build<'_> {
    /// Lays a layer of tiles or values. Cells that stand for entities join `placed`, and their tiles are returned.
    pub(super) fn lay_cells(
        &mut self,
        map: &Map,
        place: usize,
        meaning: &LayerMeaning,
        terrain: &mut Terrain,
        placed: &mut Vec<Placed<'_>>,
    ) -> Result<Vec<TileRef>, String> {
        let (layer, mut markers) = (&map.layers[place], Vec::new());
        match (&layer.content, meaning) {
            (Content::Tiles(cells), &LayerMeaning::Tiles { role, is_loosely_named }) => {
                let (mut marks, mut things) =
                    (vec![(Glyph::AIR, None); cells.palette.len()], vec![None; cells.palette.len()]);
                let reader = TileReader(self.source);
                for (entry, stack, count) in cells.used() {
                    for &tile in stack {
                        let TileMeaning { role, form, reach } =
                            reader.meaning(tile, role, is_loosely_named, count, &mut self.judge, &mut self.notes);
                        let glyph = terrain.admit(self.glyph(role, form), role, form);
                        if terrain.outranks(glyph, marks[entry].0) {
                            marks[entry] = (glyph, reach);
                        }
                        let unflipped = TileRef { flips: Flips::default(), ..tile };
                        let painted = if role == Role::Solid && tile != unflipped {
                            self.glyph(role, reader.form(unflipped))
                        } else {
                            glyph
                        };
                        self.tile_roles.see(tile, painted);
                        if role.is_entity() {
                            things[entry] = Some((role, self.tile_as_object(tile, &layer.settings)));
                            markers.push(tile);
                        }
                    }
                }
                lay(cells, &layer.settings, &marks, &things, place, terrain, placed)?;
            }
            (Content::Values(cells), LayerMeaning::Values(roles)) => {
                let (mut marks, mut things) = (vec![(Glyph::AIR, None); roles.len()], vec![None; roles.len()]);
                for (entry, value, _) in cells.used() {
                    let (role, name) = (
                        roles[entry],
                        value.name.clone().unwrap_or_else(|| format!("{} {}", layer.settings.name, value.number)),
                    );
                    let glyph =
                        if role == Role::Custom { self.marker_glyph(&name) } else { self.glyph(role, Shape::Full) };
                    marks[entry].0 = terrain.admit(glyph, role, Shape::Full);
                    things[entry] = role
                        .is_entity()
                        .then(|| (role, Object { class: name, size: layer.settings.cell, ..Object::default() }));
                }
                lay(cells, &layer.settings, &marks, &things, place, terrain, placed)?;
                let mut lost = 0;
                cells.each(|cell, entry| {
                    let glyph = marks[entry].0;
                    lost += usize::from(
                        glyph != Glyph::AIR && terrain.get(in_level(&layer.settings, cell.x, cell.y).cell()) != glyph,
                    );
                });
                if lost > 0 {
                    self.notes.add(format!(
                        "{}: {lost} values of layer {:?} give way to other terrain in the same cells",
                        map.name, layer.settings.name
                    ));
                }
            }
            _ => {}
        }
        Ok(markers)
    }

    fn tile_as_object(&mut self, tile: TileRef, layer: &LayerSettings) -> Object {
        let tileset = &self.source.tilesets[tile.set];
        let picture =
            tileset.picture(tile.index, &self.source.images).filter(|_| layer.visible).map(|(whole, part)| {
                let image = self.assets.images.part(whole, part, None, tileset.cut.transparent);
                ObjectPicture { image, flip_x: tile.flips.horizontal, flip_y: tile.flips.vertical }
            });
        Object { size: layer.cell, picture, tile: Some(tile), ..Object::default() }
    }

    pub(super) fn lay_object(&mut self, object: &Object, role: Role, terrain: &mut Terrain) -> Result<(), String> {
        if !role.is_terrain() {
            return Ok(());
        }
        let glyph = terrain.admit(self.glyph(role, Shape::Full), role, Shape::Full);
        let is_upright = object.rotation % 90.0 == 0.0;
        match &object.outline {
            Outline::Line(points) if points.first() != points.last() => {
                // A line is the top of the ground that lies under it.
                for ends in points.windows(2) {
                    let [a, b] = [ends[0], ends[1]];
                    if (a.y - b.y).abs() > 2.0 * (a.x - b.x).abs() {
                        terrain.fill(terrain.cells_in(Object::bounds_of(ends), true), glyph)?;
                    } else {
                        self.lay_polygon(
                            &[a, b, Point::new(b.x, b.y + 1.1), Point::new(a.x, a.y + 1.1)],
                            role,
                            terrain,
                        )?;
                    }
                }
            }
            Outline::Polygon(_) | Outline::Line(_) => self.lay_polygon(&object.corners(), role, terrain)?,
            Outline::Ellipse => {
                self.notes.add("a curved collision shape is made of whole cells and slopes");
                self.lay_polygon(&object.corners(), role, terrain)?;
            }
            _ if is_upright => {
                let [mut min, mut max] = object.bounds();
                if role == Role::OneWay {
                    (min.y, max.y) = (min.y.round(), min.y.round() + 1.0);
                }
                terrain.fill(terrain.cells_in([min, max], true), glyph)?;
            }
            _ => self.lay_polygon(&object.corners(), role, terrain)?,
        }
        if !object.is_on_grid() && object.picture.is_none() && object.outline != Outline::Ellipse {
            self.notes.add("a collision shape that does not follow the grid is moved onto it");
        }
        Ok(())
    }

    fn lay_polygon(&mut self, corners: &[Point], role: Role, terrain: &mut Terrain) -> Result<(), String> {
        let [min, max] = Object::bounds_of(corners);
        let area = terrain.cells_in([Point::new(min.x - 0.5, min.y - 0.5), Point::new(max.x + 0.5, max.y + 0.5)], true);
        terrain.spend(area.size().cells().saturating_mul(4 * corners.len() as u64))?;
        let (whole, mut is_laid) = (self.glyph(role, Shape::Full), false);
        for cell in area.cells() {
            let mask = Mask::of_polygon(corners, cell.corner());
            let glyph = match mask.slope().filter(|_| role == Role::Solid) {
                Some(form) => terrain.admit(self.glyph(role, form), role, form),
                None if mask.share() >= 0.5 => whole,
                None => continue,
            };
            terrain.lay(cell, glyph);
            is_laid = true;
        }
        // Too thin to fill half of any cell, it would vanish.
        if !is_laid && (max.x - min.x).min(max.y - min.y) <= 1.0 {
            terrain.fill(terrain.cells_in([min, max], true), whole)
        } else {
            Ok(())
        }
    }
}

/// Lays a grid's terrain, and places a copy of an entry's thing in each of its cells.
fn lay<T>(
    cells: &Cells<T>,
    settings: &LayerSettings,
    marks: &[(Glyph, Option<[Point; 2]>)],
    things: &[Option<(Role, Object)>],
    layer: usize,
    terrain: &mut Terrain,
    placed: &mut Vec<Placed<'_>>,
) -> Result<(), String> {
    if marks.iter().any(|(glyph, _)| *glyph != Glyph::AIR) {
        terrain.lay_grid(cells, settings, marks)?;
    }
    let count: u64 = cells.used().filter(|(entry, ..)| things[*entry].is_some()).map(|(.., count)| count).sum();
    if placed.len() as u64 + count > limits::ENTITIES as u64 {
        return Err(format!("layer {:?}: {}", settings.name, Exceeded::Entities));
    } else if count > 0 {
        cells.each(|cell, entry| {
            placed.extend(things[entry].iter().map(|(role, thing)| {
                let object = Object { centre: in_level(settings, cell.x, cell.y), ..thing.clone() };
                Placed { object: Cow::Owned(object), role: *role, layer }
            }));
        });
    }
    Ok(())
}

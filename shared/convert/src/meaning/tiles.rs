//! What one tile is, from its properties, its class, its collision shapes and its picture.

use ledge_format::{Point, Shape, art::Flips};

use super::{
    Hunch, Judge, Mask, Role, Subject, Words,
    words::{marked_by, rank},
};
use crate::{
    Source,
    notes::Notes,
    source::{Object, SourceTile, TileRef},
};

/// What a tile does to the cell that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TileMeaning {
    pub role: Role,
    /// For ground: `Full`, or a slope.
    pub form: Shape,
    /// What it covers, from its cell's top left and in cells, if it is larger than its cell.
    pub reach: Option<[Point; 2]>,
}

impl TileMeaning {
    pub fn plain(role: Role) -> Self {
        Self { role, form: Shape::Full, reach: None }
    }
}

/// What a tile's own properties and class mark it as, with the mark.
pub(super) fn mark_of(tile: &SourceTile) -> Option<(String, Role)> {
    let tags = tile.tags.iter().filter_map(|tag| Some((format!("class {tag}"), Words::of(tag).role_or_ground()?)));
    let by_property = marked_by(&tile.fields);
    // A coin that collides is a block with a coin on it.
    let is_block = by_property.as_ref().is_some_and(|(_, role)| *role == Role::Solid);
    let tags = tags.filter(|(_, role)| !(is_block && *role == Role::Pickup));
    by_property.into_iter().chain(tags).min_by_key(|(_, role)| rank(*role))
}

pub(crate) struct TileReader<'a>(pub &'a Source);

impl TileReader<'_> {
    fn own(&self, tile: TileRef) -> Option<&SourceTile> {
        self.0.tilesets[tile.set].tiles.get(&tile.index)
    }

    /// Whether the tile itself says that it blocks.
    pub(super) fn is_marked_solid(&self, tile: TileRef) -> bool {
        self.own(tile).is_some_and(|own| mark_of(own).map_or(!own.shapes.is_empty(), |(_, role)| role == Role::Solid))
    }

    pub(super) fn has_solid_property(&self, tile: TileRef) -> bool {
        self.own(tile).and_then(|own| marked_by(&own.fields)).is_some_and(|(_, role)| role == Role::Solid)
    }

    /// What `count` cells of a layer become that hold this tile. `is_loosely_named` if the layer's name only suggests ground.
    pub fn meaning(
        &self,
        tile: TileRef,
        layer: Role,
        is_loosely_named: bool,
        count: u64,
        judge: &mut Judge<'_>,
        notes: &mut Notes,
    ) -> TileMeaning {
        if layer == Role::Scenery {
            return TileMeaning::plain(Role::Scenery);
        }
        let own_name = format!("{}:{}", self.0.tilesets[tile.set].name, tile.index);
        let hunch = match judge.choices.get(Subject::Tiles, &own_name) {
            Some(role) => Some((own_name, Hunch::new(role, "as chosen"))),
            None => self.hunch(tile, layer, is_loosely_named),
        };
        let unmarked = if layer == Role::ByTile { Role::Scenery } else { layer };
        let role = hunch.map_or(unmarked, |(mark, hunch)| judge.decide(Subject::Tiles, &mark, hunch, count));
        let reach = self.reach(tile).filter(|_| role.is_terrain());
        let is_ground = matches!(role, Role::Solid | Role::Ice);
        let form = if role == Role::Solid { self.form(tile) } else { Shape::Full };
        if let Some(outline) = self.collision_mask(tile).filter(|_| is_ground) {
            let name = &self.0.tilesets[tile.set].name;
            if self.own(tile).is_some_and(|own| own.has_curves) {
                notes.add(format!("a curved collision shape in the tileset {name:?} fills whole cells"));
            } else if outline.unlike(Mask::of_shape(form)) > 0.1 {
                notes.add(format!(
                    "a collision shape in the tileset {name:?} is no whole cell or slope, and fills its cell"
                ));
            }
        }
        TileMeaning { role, form, reach }
    }

    /// The slope that a solid tile is, or else `Full`.
    pub fn form(&self, tile: TileRef) -> Shape {
        let mask = self.collision_mask(tile).or_else(|| self.picture_mask(tile));
        mask.filter(|_| self.reach(tile).is_none()).and_then(Mask::slope).unwrap_or(Shape::Full)
    }

    /// What a tile that no layer holds would be, by its own marks.
    pub fn unused_role(&self, tile: TileRef, judge: &Judge<'_>) -> Option<Role> {
        let (mark, hunch) = self.hunch(tile, Role::ByTile, false)?;
        Some(judge.choices.get(Subject::Tiles, &mark).unwrap_or(hunch.role))
    }

    /// What the tile says of itself, if that counts in such a layer.
    fn hunch(&self, tile: TileRef, layer: Role, is_loosely_named: bool) -> Option<(String, Hunch)> {
        let (own, is_open) = (self.own(tile), matches!(layer, Role::ByTile | Role::Solid));
        match own.and_then(mark_of) {
            Some((_, Role::Solid)) if layer != Role::ByTile => return None,
            Some((mark, role)) if is_open || role != Role::Scenery => {
                return Some((mark, Hunch::new(role, "by that mark")));
            }
            _ if !is_open => return None,
            _ => {}
        }
        if let Some(title) = own.and_then(|own| own.image).map(|image| &self.0.images[image].title)
            && let Some(role) = Words::of(title).role_of_picture()
            && !matches!(role, Role::Start | Role::Monster | Role::Key)
        {
            return Some((format!("image {title}"), Hunch::new(role, "by the name of its image")));
        }
        let by_shape = |mark: &str, role| Some((mark.to_owned(), Hunch::new(role, "by its shape")));
        match (self.collision_mask(tile), self.picture_mask(tile)) {
            (Some(_), _) if self.reach(tile).is_some() => by_shape("collision shape", Role::Solid),
            (Some(mask), _) if mask.is_plank() => by_shape("thin collision shape", Role::OneWay),
            (Some(mask), _) if mask.is_slight() && mask.slope().is_none() => {
                by_shape("small collision shape", Role::Scenery)
            }
            (Some(_), _) => by_shape("collision shape", Role::Solid),
            (_, Some(mask))
                if is_loosely_named && layer == Role::Solid && mask.is_slight() && mask.slope().is_none() =>
            {
                by_shape("nearly clear picture", Role::Scenery)
            }
            _ => None,
        }
    }

    fn picture_size(&self, tile: TileRef) -> Option<[f64; 2]> {
        let (_, [_, _, width, height]) = self.0.tilesets[tile.set].picture(tile.index, &self.0.images)?;
        Some([width.into(), height.into()])
    }

    /// What its collision shapes cover of its picture.
    fn collision_mask(&self, tile: TileRef) -> Option<Mask> {
        let [width, height] = self.picture_size(tile)?;
        let masks = self.own(tile)?.shapes.iter().map(|corners| {
            let mut corners: Vec<_> =
                corners.iter().map(|corner| Point::new(corner.x / width, corner.y / height)).collect();
            // A bare line is the top of what lies under it.
            if let [a, b] = corners[..] {
                let is_level = (a.y - b.y).abs() < 0.1;
                corners.extend([b, a].map(|end| Point::new(end.x, if is_level { end.y + 0.2 } else { 1.0 })));
            }
            Mask::of_polygon(&corners, Point::default())
        });
        masks.reduce(Mask::joined).map(|mask| mask.flipped(tile.flips))
    }

    /// What its picture covers, unless that is nothing, as for a tile that only marks collision.
    fn picture_mask(&self, tile: TileRef) -> Option<Mask> {
        let (tileset, images) = (&self.0.tilesets[tile.set], &self.0.images);
        let (image, part) = tileset.picture(tile.index, images)?;
        let mask = Mask::of_picture(&images[image].pixels, part, tileset.cut.transparent.map(|colour| colour.0));
        Some(mask.flipped(tile.flips)).filter(|mask| mask.share() > 0.0)
    }

    fn reach(&self, tile: TileRef) -> Option<[Point; 2]> {
        let (tileset, [width, height]) = (&self.0.tilesets[tile.set], self.picture_size(tile)?);
        let [across, down] = [tileset.cell_size().width, tileset.cell_size().height].map(f64::from);
        if width < 1.5 * across && height < 1.5 * down {
            return None;
        }
        let shapes: Vec<_> = self.own(tile).iter().flat_map(|own| own.shapes.concat()).collect();
        let whole = [Point::default(), Point::new(width, height)];
        let Flips { horizontal, vertical, diagonal } = tile.flips;
        let corners = if shapes.is_empty() { whole } else { Object::bounds_of(&shapes) }.map(|Point { x, y }| {
            let [(x, width), (y, height)] =
                if diagonal { [(y, height), (x, width)] } else { [(x, width), (y, height)] };
            let (x, y) = (if horizontal { width - x } else { x }, if vertical { height - y } else { y });
            Point::new((x + tileset.cut.offset.x) / across, (y + tileset.cut.offset.y + down - height) / down)
        });
        Some(Object::bounds_of(&corners))
    }
}

//! Tilesets: embedded or in files of their own, cut from a sheet or collected from images.

use std::path::Path;

use ledge_format::{
    Pair, Size,
    art::{Animation, Frame, Tileset},
    limits::IMAGE_SIDE,
};
use ledge_project::FileError;

use super::{
    Tiled,
    cells::from_base64,
    object::shape,
    properties::{add_members, class_of, colour, properties},
};
use crate::{
    files::{named_by, without_dots},
    gid::{NUMBER_BITS, split_flips},
    names::{slug, stem},
    read::tree::Node,
    source::{ImageId, Outline, SourceTile, SourceTileset, TileRef, flattened},
};

/// The first global number of each tileset of a map or template, with its place among the source's.
#[derive(Default)]
pub(super) struct Numbering(Vec<(u32, usize)>);

impl Tiled<'_, '_> {
    /// Reads the tilesets that `owner`, from the file at `path`, lists.
    pub(super) fn tilesets(&mut self, owner: &Node<'_>, path: &Path) -> Result<Numbering, FileError> {
        let (mut numbering, all) = (Vec::new(), owner.all(["tileset", "tilesets"]).count());
        for (done, entry) in owner.all(["tileset", "tilesets"]).enumerate() {
            self.reading.progress.report(path, "Reading tilesets", done, all)?;
            let set = match entry.word("source") {
                Some(named) => self.external_tileset(&named_by(self.reading.files, path, named))?,
                None => self.tileset(entry, path),
            };
            numbering.push((entry.number("firstgid").unwrap_or(1.0) as u32, set));
        }
        numbering.sort_by_key(|(first, _)| *first);
        Ok(Numbering(numbering))
    }

    /// The tile of a global number. One that is in no tileset belongs to a stand-in.
    pub(super) fn tile(&mut self, numbering: &Numbering, gid: u32) -> TileRef {
        let (number, flips) = split_flips(gid);
        match numbering.0[..numbering.0.partition_point(|(first, _)| *first <= number)].last() {
            Some(&(first, set)) => TileRef { set, index: number - first, flips },
            None => TileRef { set: self.missing_tileset(Path::new("unknown")), index: number, flips },
        }
    }

    fn missing_tileset(&mut self, path: &Path) -> usize {
        let cut = Tileset { tile_size: self.tile_size, ..Tileset::default() };
        let stand_in = || self.reading.add_tileset(SourceTileset { name: stem(path), cut, ..SourceTileset::default() });
        *self.tileset_files.entry(without_dots(path)).or_insert_with(stand_in)
    }

    fn external_tileset(&mut self, path: &Path) -> Result<usize, FileError> {
        if let Some(known) = self.tileset_files.get(&without_dots(path)) {
            return Ok(*known);
        }
        if !self.reading.files.exists(path) {
            self.reading.source.notes.add(format!("the tileset {} is missing", without_dots(path).display()));
            return Ok(self.missing_tileset(path));
        }
        let text = self.reading.text(path)?;
        let set = self.tileset(&Node::parse(&text).map_err(|error| FileError::in_text(path, error))?, path);
        Ok(*self.tileset_files.entry(without_dots(path)).or_insert(set))
    }

    fn tileset(&mut self, node: &Node<'_>, path: &Path) -> usize {
        let longest = IMAGE_SIDE as i32;
        let pixels = |name, least, usual| node.whole(name).unwrap_or(usual).clamp(least, longest);
        let name = node.word("name").map_or_else(|| stem(path), Into::into);
        let sheet = self.image(node, path, "tilesets");
        let own_size =
            Size::new(pixels("tilewidth", 1, self.tile_size.width), pixels("tileheight", 1, self.tile_size.height));
        let tile_size = if sheet.is_some() { own_size } else { self.tile_size };
        let fills_cells = node.word("tilerendersize") == Some("grid");
        let shift =
            |axis| node.child("tileoffset").and_then(|offset| offset.whole(axis)).unwrap_or(0).clamp(-longest, longest);
        let cut = Tileset {
            tile_size,
            margin: pixels("margin", 0, 0) as u32,
            spacing: pixels("spacing", 0, 0) as u32,
            cell_size: Some(self.tile_size).filter(|cell| *cell != tile_size && !fills_cells),
            offset: Pair::new(shift("x").into(), shift("y").into()),
            transparent: transparent_colour(node),
            properties: flattened(&properties(node)),
            ..Tileset::default()
        };
        let mut tileset = SourceTileset { name, cut, sheet, ..SourceTileset::default() };
        for (index, tile) in numbered_tiles(node) {
            self.add_tile(&mut tileset, index, tile, path, fills_cells);
        }
        for old in node.child("tileproperties").iter().flat_map(|by_number| &by_number.children) {
            if let Ok(index) = old.tag.parse() {
                add_members(old, "", &mut tileset.tiles.entry(index).or_default().fields);
            }
        }
        if ["wangsets", "terraintypes", "terrains"].iter().any(|tag| node.child(tag).is_some()) {
            self.reading
                .source
                .notes
                .add(format!("the terrain brushes of the tileset {:?} are left out", tileset.name));
        }
        let set =
            self.restore_tileset(tileset).map_or_else(|joined| joined, |tileset| self.reading.add_tileset(tileset));
        self.anchors.insert(set, anchor(node.word("objectalignment").unwrap_or_default()));
        set
    }

    fn add_tile(&mut self, tileset: &mut SourceTileset, index: u32, node: &Node<'_>, path: &Path, fills_cells: bool) {
        let image = self.image(node, path, &format!("tilesets/{}", slug(&tileset.name, "tiles"))).map(|whole| {
            let images = &mut self.reading.source.images;
            let side = |name, usual: i32| node.whole(name).filter(|side| *side > 0).unwrap_or(usual) as u32;
            let size = images[whole].size();
            let part = [side("x", 0), side("y", 0), side("width", size.width), side("height", size.height)];
            images.part(whole, part, fills_cells.then_some(self.tile_size), transparent_colour(node))
        });
        let tags = class_of(node).into_iter().map(Into::into).collect();
        let mut tile = SourceTile { image, tags, fields: properties(node), ..SourceTile::default() };
        for part in node.child("objectgroup").iter().flat_map(|group| group.all(["object", "objects"])) {
            let object = shape(part, None, 1.0);
            tile.has_curves |= object.outline == Outline::Ellipse;
            tile.tags.extend([class_of(part), part.word("name")].into_iter().flatten().map(Into::into));
            for (name, value) in properties(part) {
                tile.fields.entry(name).or_insert(value);
            }
            tile.shapes.extend(Some(object.corners()).filter(|corners| corners.len() > 1));
        }
        tileset.tiles.insert(index, tile);

        // XML has frames within one animation, and JSON a list called `animation`.
        let animation = node.all(["animation", "animation"]);
        let frames = animation.flat_map(|part| std::iter::once(part).chain(&part.children)).filter_map(|frame| {
            let seconds = (frame.number("duration").unwrap_or(100.0) / 1000.0).clamp(0.001, 3600.0);
            Some(Frame { tile: frame.whole("tileid")?.clamp(0, 1_000_000_000) as u32, seconds })
        });
        let frames: Vec<_> = frames.collect();
        if !frames.is_empty() {
            tileset.cut.animations.push(Animation { tile: index, frames });
        }
    }

    /// The image of a tileset, a tile or an image layer, if it has one.
    pub(super) fn image(&mut self, owner: &Node<'_>, path: &Path, folder: &str) -> Option<ImageId> {
        let element = owner.child("image");
        let side = |xml, json| element.and_then(|image| image.whole(xml)).or(owner.whole(json)).unwrap_or(0);
        let expected = Size::new(side("width", "imagewidth"), side("height", "imageheight"));
        if let Some(named) = owner.word("image").or(element.and_then(|image| image.word("source"))) {
            return Some(self.reading.image(path, named, folder, expected));
        }
        let (embedded, title) = (element?.child("data")?, owner.word("name").unwrap_or("image"));
        let source = &mut self.reading.source;
        Some(source.images.decode(from_base64(&embedded.text), title, folder).unwrap_or_else(|cause| {
            source.notes.add(format!("the image within {title:?} has a stand-in: {cause}"));
            source.images.stand_in(title, folder, expected)
        }))
    }
}

pub(super) fn transparent_colour(owner: &Node<'_>) -> Option<ledge_format::Colour> {
    owner.word("transparentcolor").or(owner.child("image").and_then(|image| image.word("trans"))).and_then(colour)
}

/// Before Tiled 1.2, JSON had its tiles in an object, by number.
fn numbered_tiles<'n, 'a>(tileset: &'n Node<'a>) -> impl Iterator<Item = (u32, &'n Node<'a>)> {
    let tiles = tileset.all(["tile", "tiles"]).flat_map(|entry| match entry.number("id") {
        Some(number) => vec![(number as u32, entry)],
        None => entry.children.iter().filter_map(|tile| Some((tile.tag.parse().ok()?, tile))).collect(),
    });
    tiles.filter(|(index, _)| *index <= NUMBER_BITS)
}

/// Which point of a tile object its position is, as shares of its width and height.
pub(super) fn anchor(alignment: &str) -> Pair {
    match alignment {
        "topleft" => Pair::new(0.0, 0.0),
        "top" => Pair::new(0.5, 0.0),
        "topright" => Pair::new(1.0, 0.0),
        "left" => Pair::new(0.0, 0.5),
        "center" => Pair::new(0.5, 0.5),
        "right" => Pair::new(1.0, 0.5),
        "bottom" => Pair::new(0.5, 1.0),
        "bottomright" => Pair::new(1.0, 1.0),
        _ => Pair::new(0.0, 1.0),
    }
}

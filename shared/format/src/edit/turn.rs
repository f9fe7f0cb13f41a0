//! Mirroring and quarter turns, of cells, terrain, tiles and entities.

use crate::{
    Cell, Entity, Game, Glyph, Materials, Pair, Point, Shape, Size,
    art::{Flips, Stack, Tile},
    entity::{CameraZone, Entrance, Facing, Monster, Mover, Prop, Spawner, Trigger, View},
    schema::Value,
};

/// A way to mirror or turn a rectangle that leaves its top-left corner at the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Swaps left and right.
    FlipX,
    /// Swaps top and bottom.
    FlipY,
    /// A quarter turn clockwise.
    Right,
    /// A quarter turn anticlockwise.
    Left,
}

impl Turn {
    /// Whether it swaps width and height.
    pub fn is_rotation(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }

    /// What becomes of a rectangle's size.
    pub fn size(self, size: Size) -> Size {
        if self.is_rotation() { Size::new(size.height, size.width) } else { size }
    }

    /// Where a point goes, in a rectangle of that size.
    pub fn point(self, Point { x, y }: Point, size: Size) -> Point {
        let (width, height) = (f64::from(size.width), f64::from(size.height));
        match self {
            Self::FlipX => Point::new(width - x, y),
            Self::FlipY => Point::new(x, height - y),
            Self::Right => Point::new(height - y, x),
            Self::Left => Point::new(y, width - x),
        }
    }

    /// Where a cell goes, in a rectangle of that size.
    pub fn cell(self, cell: Cell, size: Size) -> Cell {
        self.point(cell.corner(), Size::new(size.width - 1, size.height - 1)).cell()
    }

    /// What becomes of a slope or of spikes. There are no sloping ceilings or walls, so a slope stays a floor
    /// whose line is turned, and a gentle one keeps its form in a quarter turn. Turning back restores every form.
    pub fn shape(self, shape: Shape) -> Shape {
        let points = shape.points().map(|[x, y]| match self {
            Self::FlipX => [-x, y],
            Self::FlipY => [x, -y],
            Self::Right => [-y, x],
            Self::Left => [y, -x],
        });
        let slope = shape.slope().map(|[left, right]| match self {
            Self::FlipY => [2 - left, 2 - right],
            Self::Right | Self::Left if left.abs_diff(right) == 1 => [left, right],
            _ => [right, left],
        });
        let forms = [Shape::Full.other_forms(), Shape::Spikes.other_forms(), &[Shape::Spikes]].into_iter().flatten();
        forms.copied().find(|form| (form.points(), form.slope()) == (points, slope)).unwrap_or(shape)
    }

    /// The turned form of the same material, or `glyph` itself if the material has no such form.
    pub fn glyph(self, glyph: Glyph, materials: &Materials) -> Glyph {
        materials.get(glyph).and_then(|material| materials.in_form(glyph, self.shape(material.shape))).unwrap_or(glyph)
    }

    /// The tiles of a cell, each turned.
    pub fn stack(self, stack: &Stack) -> Stack {
        let turned = |Flips { horizontal, vertical, diagonal }| match self {
            Self::FlipX => Flips { horizontal: !horizontal, vertical, diagonal },
            Self::FlipY => Flips { horizontal, vertical: !vertical, diagonal },
            Self::Right => Flips { horizontal: !vertical, vertical: horizontal, diagonal: !diagonal },
            Self::Left => Flips { horizontal: vertical, vertical: !horizontal, diagonal: !diagonal },
        };
        stack.tiles().iter().map(|tile| Tile { flips: turned(tile.flips), ..tile.clone() }).collect()
    }

    /// An entity of a rectangle of that size, with its path, range and facing. What cannot lie on
    /// its side, such as a door or a patrol's range, stays upright at its new place.
    pub fn entity(self, entity: &Entity, size: Size, game: &Game) -> Entity {
        let view = entity.view();
        let extent = entity.extent(game);
        let (before, after) = match view {
            View::Mover(_) | View::Trigger(_) | View::CameraZone(_) if self.is_rotation() => {
                (extent, Pair::new(extent.y, extent.x))
            }
            View::Door(_) if self.is_rotation() => (Pair::new(1.0, 1.0), Pair::new(1.0, 1.0)),
            _ => (extent, extent),
        };
        let mut turned = entity.with_places(|corner| {
            let centre = self.point(Point::new(corner.x + before.x / 2.0, corner.y + before.y / 2.0), size);
            Point::new(centre.x - after.x / 2.0, centre.y - after.y / 2.0)
        });
        match (view, turned.view()) {
            (View::Monster(old), View::Monster(new)) if self.is_rotation() => {
                entity.translated(new.at.x - old.at.x, new.at.y - old.at.y)
            }
            (_, View::Monster(new)) => Monster { facing: self.facing(new.facing), ..new }.into(),
            (_, View::Spawner(new)) => Spawner { facing: self.facing(new.facing), ..new }.into(),
            (_, View::Entrance(new)) => Entrance { facing: self.facing(new.facing), ..new }.into(),
            (_, View::Trigger(new)) => Trigger { size: self.size(new.size), ..new }.into(),
            (_, View::CameraZone(new)) => CameraZone { size: self.size(new.size), ..new }.into(),
            (_, View::Mover(new)) => Mover { size: self.size(new.size), ..new }.into(),
            (_, View::Prop(new)) => self.prop(new).into(),
            (_, View::Custom) => {
                // A point field is a bare point, not the corner of something as large as its entity.
                let bare = entity.with_places(|point| self.point(point, size));
                let fields = turned.fields_mut().into_iter().flat_map(|fields| fields.iter_mut());
                for ((name, value), (_, bare)) in fields.zip(bare.fields().into_iter().flat_map(|fields| fields.iter()))
                {
                    if &**name != "at" && matches!(value, Value::Point(_)) {
                        *value = bare.clone();
                    }
                }
                turned
            }
            _ => turned,
        }
    }

    fn facing(self, facing: Facing) -> Facing {
        match (self, facing) {
            (Self::FlipX, Facing::Left) => Facing::Right,
            (Self::FlipX, Facing::Right) => Facing::Left,
            _ => facing,
        }
    }

    fn prop(self, prop: Prop) -> Prop {
        let rotated = |degrees: f64| (degrees + 180.0).rem_euclid(360.0) - 180.0;
        match self {
            Self::FlipX => Prop { flip_x: !prop.flip_x, rotation: 0.0 - prop.rotation, ..prop },
            Self::FlipY => Prop { flip_y: !prop.flip_y, rotation: 0.0 - prop.rotation, ..prop },
            Self::Right => Prop { rotation: rotated(prop.rotation + 90.0), ..prop },
            Self::Left => Prop { rotation: rotated(prop.rotation - 90.0), ..prop },
        }
    }
}

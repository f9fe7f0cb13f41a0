//! What one object is, from its class, its name, its properties, its layer and its picture, in that order.

use ledge_format::{Pair, schema::Value};

use super::{Hunch, Role, Words, tiles::mark_of, words::marked_by};
use crate::{
    Source,
    source::{Object, Outline, SourceLayer, SourceTile},
};

/// The name by which choices know an object, the guess, and what may yet change it.
pub(super) type Found = (String, Hunch, Option<Doubt>);

/// What depends on the other objects.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doubt {
    Backdrop,
    Door,
    Flag,
    Plank,
}

/// What one name says.
#[derive(Clone, Copy, Default)]
pub(super) struct Says {
    pub role: Option<Role>,
    pub doubt: Option<Doubt>,
    pub is_background: bool,
    /// It only guides something else, as a `PatrolRoute` or an `EnemyStop` does.
    pub is_guide: bool,
}

pub(super) struct Clues<'a> {
    pub source: &'a Source,
    pub layer: &'a SourceLayer,
    pub object: &'a Object,
    pub kind: &'a str,
    /// What its kind, its name and its tags say, each with the reason to give.
    pub own: Vec<(Says, &'static str)>,
    /// What its layer's name and tags say.
    pub of_layer: Vec<Says>,
    /// Whether any object of its layer has a property that makes it solid.
    pub others_are_marked: bool,
}

impl Clues<'_> {
    pub fn found(&self) -> Found {
        let Self { object, kind, own, of_layer, .. } = self;
        let is_far = of_layer[0].is_background || self.layer.settings.parallax != Pair::new(1.0, 1.0);
        if matches!(object.outline, Outline::Backdrop { .. }) {
            return self.plain("", Some(Doubt::Backdrop));
        } else if own[0].0.is_guide || (kind.is_empty() && of_layer[0].is_guide) {
            return self.plain("as it only guides something else", None);
        } else if is_far && object.tile.is_some() && object.class.is_empty() {
            return self.plain("as it is in the background", None);
        }
        // A picture among others that are marked solid is not, whatever it is called.
        let may_block = !(self.others_are_marked && object.tile.is_some());
        let found = (self.by_text())
            .or_else(|| self.by_name(false))
            .or_else(|| self.by_mark())
            .or_else(|| self.by_doubt())
            .or_else(|| self.by_layer().filter(|(_, hunch, _)| hunch.role != Role::Solid))
            .or_else(|| self.by_name(true).or_else(|| self.by_layer()).filter(|_| may_block))
            .or_else(|| self.by_picture())
            .or_else(|| self.by_shape());
        match found {
            Some((name, hunch, _)) if of_layer[0].role == Some(Role::Mover) => match hunch.role {
                Role::Solid | Role::OneWay => (name, Hunch { role: Role::Mover, ..hunch }, None),
                role if role.is_terrain() => self.plain("as terrain cannot move", None),
                _ => (name, hunch, None),
            },
            found => found.unwrap_or_else(|| self.plain("as nothing says what it is", None)),
        }
    }

    /// `detail` tells it from others of its kind.
    fn guess(&self, detail: &str, role: Role, reason: &str, doubt: Option<Doubt>) -> Found {
        let name = format!("{}/{}", self.layer.settings.name, format!("{} {detail}", self.kind).trim());
        (name, Hunch::new(role, reason), doubt.filter(|doubt| *doubt != Doubt::Plank || self.object.size.y <= 1.0))
    }

    fn plain(&self, reason: &str, doubt: Option<Doubt>) -> Found {
        self.guess("", if self.object.tile.is_some() { Role::Scenery } else { Role::Custom }, reason, doubt)
    }

    fn tile(&self) -> Option<&SourceTile> {
        self.object.tile.and_then(|tile| self.source.tilesets[tile.set].tiles.get(&tile.index))
    }

    /// A point has no area to fill.
    fn can_be(&self, role: &Role) -> bool {
        !role.is_terrain() || self.object.outline != Outline::Point || *role == Role::Spikes
    }

    fn by_text(&self) -> Option<Found> {
        matches!(self.object.outline, Outline::Text(_)).then(|| self.guess("text", Role::Sign, "as it is a text", None))
    }

    fn by_name(&self, is_ground: bool) -> Option<Found> {
        self.own.iter().find_map(|(says, reason)| {
            let role = says.role.filter(|role| self.can_be(role) && (*role == Role::Solid) == is_ground)?;
            Some(self.guess("", role, reason, says.doubt))
        })
    }

    fn by_layer(&self) -> Option<Found> {
        self.of_layer.iter().filter(|says| !says.is_background).find_map(|says| {
            Some(self.guess("", says.role.filter(|role| self.can_be(role))?, "by its layer's name", says.doubt))
        })
    }

    fn by_mark(&self) -> Option<Found> {
        let (mark, role) = marked_by(&self.object.fields).or(self.tile().and_then(mark_of))?;
        // A monster may well do damage, and a coin collide.
        let is_something_else = role.is_terrain()
            && self.by_layer().is_some_and(|(_, hunch, _)| hunch.role.is_entity() && hunch.role != Role::Mover);
        (self.can_be(&role) && role != Role::Scenery && !is_something_else)
            .then(|| self.guess(&mark, role, "by that mark", None))
    }

    fn by_doubt(&self) -> Option<Found> {
        let names = self.own.iter().map(|(says, _)| says).chain(self.of_layer.first().filter(|_| self.kind.is_empty()));
        let doubt = names.filter_map(|says| says.doubt).find(|doubt| *doubt != Doubt::Plank)?;
        let leads_on =
            self.object.fields.iter().any(|(name, value)| {
                Words::of(name).is_level() && matches!(value, Value::Text(text) if !text.is_empty())
            });
        Some(if leads_on {
            self.guess("to a level", Role::Exit, "as it names a level", None)
        } else {
            self.plain("as nothing says what it is", Some(doubt))
        })
    }

    fn by_picture(&self) -> Option<Found> {
        let title = &self.source.images[self.tile()?.image.filter(|_| self.kind.is_empty())?].title;
        let role = Words::of(title).role_of_picture()?;
        Some(self.guess(&format!("image {title}"), role, "by the name of its image", None))
    }

    fn by_shape(&self) -> Option<Found> {
        let has_shapes = self.tile().is_some_and(|tile| !tile.shapes.is_empty());
        has_shapes.then(|| self.guess("with a collision shape", Role::Solid, "by its shape", None))
    }
}

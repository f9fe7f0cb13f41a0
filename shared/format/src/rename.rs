//! Giving another name to something that a game's levels refer to.

use crate::{
    Entity, Game, Name,
    entity::{Entrance, Exit, Monster, Spawner, View},
    schema::Table,
};

/// What is known by a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Named {
    /// A kind of monster.
    MonsterKind,
    /// One of the game's own entity types.
    EntityType,
    /// A field of the own entity type of that name.
    Field(Name),
    /// An entrance.
    Entrance {
        /// The id of its level.
        level: Name,
        /// The id of the level before that one, whose exits lead there without naming it.
        previous: Option<Name>,
    },
}

impl Named {
    /// The keys among the game's sprites that show the one called `name`.
    pub fn sprite_roles(&self, name: &str) -> impl Iterator<Item = Name> {
        let families: &[&str] = match self {
            Self::MonsterKind => &["monster", "projectile"],
            Self::EntityType => &["entity"],
            Self::Field(_) | Self::Entrance { .. } => &[],
        };
        families.iter().map(move |family| format!("{family}/{name}").into())
    }
}

/// A change of name, to make in the game and in each of its levels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rename {
    /// What is renamed.
    pub what: Named,
    /// Its old name.
    pub from: Name,
    /// Its new name, which must be free.
    pub to: Name,
}

impl Rename {
    /// The change that takes it back.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { what: self.what.clone(), from: self.to.clone(), to: self.from.clone() }
    }

    fn rekey<T>(&self, table: &mut Table<T>) {
        let entry = table.remove(&self.from);
        table.extend(entry.map(|entry| (self.to.clone(), entry)));
    }

    /// Makes the change in what the game declares.
    pub fn in_game(&self, game: &mut Game) {
        for (old, new) in self.what.sprite_roles(&self.from).zip(self.what.sprite_roles(&self.to)) {
            let sprite = game.look.sprites.remove(&old);
            game.look.sprites.extend(sprite.map(|sprite| (new, sprite)));
        }
        match &self.what {
            Named::MonsterKind => self.rekey(&mut game.monsters),
            Named::EntityType => self.rekey(&mut game.entity_types),
            Named::Field(owner) => {
                let fields = game.entity_types.get_mut(owner).into_iter().flat_map(|declared| &mut declared.fields);
                fields.filter(|field| field.name == self.from).for_each(|field| field.name = self.to.clone());
            }
            Named::Entrance { .. } => {}
        }
    }

    /// What becomes of an entity of the level `level_id`, if it changes.
    pub fn in_entity(&self, level_id: Option<&Name>, entity: &Entity) -> Option<Entity> {
        let (from, to) = (&self.from, self.to.clone());
        match (&self.what, entity.view()) {
            (Named::MonsterKind, View::Monster(old)) if old.kind == *from => Some(Monster { kind: to, ..old }.into()),
            (Named::MonsterKind, View::Spawner(old)) if old.kind == *from => Some(Spawner { kind: to, ..old }.into()),
            (Named::EntityType, View::Custom) if entity.type_name() == from => {
                Some(Entity::new(to, entity.fields()?.clone()))
            }
            (Named::Field(owner), View::Custom) if entity.type_name() == owner => {
                let fields = entity.fields()?.iter();
                let fields = fields.map(|(name, value)| (if name == from { &to } else { name }.clone(), value.clone()));
                Some(Entity::new(owner.clone(), fields.collect()))
            }
            (Named::Entrance { level, .. }, View::Entrance(old)) if level_id == Some(level) && old.name == *from => {
                Some(Entrance { name: to, ..old }.into())
            }
            (Named::Entrance { level, previous }, View::Exit(old)) if old.entrance.as_ref() == Some(from) => {
                let is_next = previous.is_some() && level_id == previous.as_ref();
                let leads_there = old.level.as_ref().map_or(is_next, |named| named == level);
                leads_there.then(|| Exit { entrance: Some(to), ..old }.into())
            }
            _ => None,
        }
    }
}

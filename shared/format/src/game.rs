//! `game.ron`: what one game changes from the defaults.

use crate::{
    Look, MaterialKind, Materials, Name, Pair, ReadError,
    entity::{CustomType, EntityTypes},
    record,
    rules::{MonsterKind, PlayerRules},
    schema::Table,
    text::{self, Step},
};

record! {
    /// A game's title, rules and own types. Its file states only what differs from the defaults.
    pub struct Game {
        /// What players see it called.
        title: Name = "Untitled game".into(),
        /// What players' progress is kept under, if not the title. State it before renaming a released game.
        id: Option<Name> = None,
        /// The ids of the levels to play first. The others follow in the natural order of their file names.
        order: Vec<Name> = Vec::new(),
        /// How many deaths end the game, or 0 for no limit.
        lives: u32 = 3 => within(0..=999, ""),
        /// Whether a level counts as proven only by a run that takes no damage.
        require_unhurt: bool = false,
        /// How the player moves and fights.
        player: PlayerRules = PlayerRules::default(),
        /// The kinds of monster. An entry named like a built-in kind changes only the fields that it states.
        monsters: Table<MonsterKind> = MonsterKind::built_in(),
        /// The kinds of terrain. An entry named like a built-in one changes only the fields that it states.
        materials: Table<MaterialKind> = MaterialKind::built_in(),
        /// What the player sees of a level.
        camera: CameraRules = CameraRules::default(),
        /// How the game is drawn.
        look: Look = Look::default(),
        /// The game's own entity types.
        entity_types: Table<CustomType> = Table::new(),
    }

    /// What the player sees of a level. None of it changes how the game plays out.
    pub struct CameraRules {
        /// The size of the view, which is scaled to any window with its shape kept.
        view: Pair = Pair::new(30.0, 17.0) => within(4.0..=256.0, "tiles"),
        /// The box within which the player moves without moving the camera.
        window: Pair = Pair::new(3.0, 6.0) => within(0.0..=256.0, "tiles"),
        /// The share of the remaining distance that the camera closes each tick.
        smoothing: f64 = 0.1 => within(0.01..=1.0, ""),
        /// How far the camera looks ahead of a running player.
        look_ahead: f64 = 3.0 => within(0.0..=64.0, "tiles"),
    }
}

impl Game {
    /// Reads a `game.ron`.
    pub fn parse(source: &str) -> Result<Self, ReadError> {
        let game: Self = text::read_record(source)?;
        for (name, declared) in &game.entity_types {
            let path = [Step::named("entity_types"), Step::Name(name.clone())];
            declared.describe(name).map_err(|cause| ReadError::at_path(source, &path, cause))?;
        }
        match Materials::fault(&game.materials) {
            Some((name, cause)) => {
                Err(ReadError::at_path(source, &[Step::named("materials"), Step::Name(name)], cause))
            }
            None => Ok(game),
        }
    }

    /// Its canonical text, with the comments of `replaced`, the text that it is to be saved over.
    pub fn to_text(&self, replaced: &str) -> String {
        text::write_record(self, replaced)
    }

    /// What its terrain can be made of, by glyph. This compares each material with the table that was last built:
    /// ask once a frame, not for each cell.
    pub fn all_materials(&self) -> Materials {
        Materials::with(&self.materials)
    }

    /// Its entity types, the built-in ones too. This builds the list: keep it rather than ask in a loop.
    pub fn all_entity_types(&self) -> EntityTypes {
        EntityTypes::with(&self.entity_types)
    }

    /// Sixteen hex digits that change with the rules of play, but not with the title, order, camera, look or
    /// what it asks of proofs.
    pub fn fingerprint(&self) -> String {
        let Self { title, id, order, require_unhurt, camera, look, .. } = Self::default();
        let unseen = |kind: &MaterialKind| MaterialKind { look: Default::default(), ..kind.clone() };
        let materials = self.materials.iter().map(|(name, kind)| (name.clone(), unseen(kind))).collect();
        text::fingerprint(
            &Self { materials, title, id, order, require_unhurt, camera, look, ..self.clone() }.to_text(""),
        )
    }
}

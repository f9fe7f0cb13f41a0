//! A level: terrain, art layers and entities.

use std::sync::Arc;

use crate::{
    Colour, Entities, Game, Glyph, Grid, Name, Pair, ReadError, Size,
    art::Layer,
    look::Scenery,
    record,
    schema::{Meaning, Properties},
    text::{self, Comments},
};

record! {
    /// Everything about a level but its terrain, layers and entities.
    pub struct LevelSettings {
        /// What players see it called.
        name: Name = "".into(),
        /// What progress and the game's `order` know it by, if not its file's stem.
        id: Option<Name> = None,
        /// Whether it is left out of the game.
        draft: bool = false,
        /// Whether only exits that name it lead there. It is then left out of the order of play and the list of levels.
        side_room: bool = false,
        /// The look of its terrain and background.
        theme: Name = "cave".into() => meaning(Meaning::Theme),
        /// The light where no other falls, if not the theme's.
        ambient: Option<Colour> = None,
        /// Whether the terrain goes undrawn, to serve as collision under art layers.
        hide_terrain: bool = false,
        /// What lies behind it, if not the game's background or else its theme's.
        background: Option<Scenery> = None,
        /// What plays in it, if not the game's music or else its theme's. An empty name is silence.
        music: Option<Name> = None => meaning(Meaning::Music),
        /// Where the middle of the view is when layers and props with parallax lie in their stated places.
        parallax_origin: Pair = Pair::default(),
        /// Free values for other tools and engines. Ledge only keeps them.
        properties: Properties = Properties::new(),
    }
}

/// One level of a game. Cloning is cheap, whatever its size.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// Its name and look.
    pub settings: LevelSettings,
    /// What bodies stand on and bump into.
    pub terrain: Grid<Glyph>,
    /// Its art layers, the hindmost first on each side of the terrain.
    pub layers: Vec<Layer>,
    /// What stands in it.
    pub entities: Entities,
    /// The comments of its file, but for those within a layer.
    pub comments: Arc<Comments>,
}

impl Level {
    /// A level of air.
    pub fn new(size: Size) -> Self {
        Self {
            settings: LevelSettings::default(),
            terrain: Grid::new(size),
            layers: Vec::new(),
            entities: Entities::new(),
            comments: Arc::default(),
        }
    }

    /// Reads a level of `game`, which says what materials and entity types there are.
    /// Faults of design are no error here: see [`check`](crate::check).
    pub fn parse(text: &str, game: &Game) -> Result<Self, ReadError> {
        text::read_level(text, game)
    }

    /// Its canonical text: the same level always gives the same bytes.
    pub fn to_text(&self, game: &Game) -> String {
        self.to_text_in(game, Vec::new())
    }

    /// The same, in memory that is no longer needed. For a large level, getting new memory is half the work.
    pub fn to_text_in(&self, game: &Game, memory: Vec<u8>) -> String {
        text::write_level(self, game, memory)
    }

    /// The size of its terrain.
    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// Whether it can be played. No other fault of design stops that.
    pub fn has_start(&self) -> bool {
        self.entities.values().any(|entity| &**entity.type_name() == "Start")
    }

    /// Sixteen hex digits that change with the terrain and entities, but not with art, names or comments.
    pub fn fingerprint(&self, game: &Game) -> String {
        let mut played = Self::new(Size::default());
        played.terrain = self.terrain.clone();
        played.entities = self.entities.clone().into_iter().filter(|(_, entity)| !entity.is_scenery()).collect();
        text::fingerprint(&played.to_text(game))
    }
}

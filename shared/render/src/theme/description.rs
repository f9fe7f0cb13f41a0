//! `themes/NAME/theme.ron`: how a theme's pictures dress the terrain and fill the background.

use ledge_format::{
    Colour, Name, Pair, choice, record,
    schema::{Meaning, Table},
    text,
};
use ledge_project::{Asset, AssetFault};

use super::{Layout, pattern::Pattern};

record! {
    /// The look of a level. Its images are named within its folder, and one that is not there comes from its base.
    pub struct Theme {
        /// The theme that supplies whatever this one leaves out.
        base: Name = "cave".into() => meaning(Meaning::Theme),
        /// Whether the pixels of its images stay hard squares.
        pixelated: bool = false,
        /// The light where no other falls.
        ambient: Option<Colour> = None,
        /// What lies behind the level.
        background: Option<Background> = None,
        /// The pictures of each material, by its name: `solid`, `one_way`, `spikes`, `crystal`, `cover`, `ladder` or one of the game's own.
        materials: Table<MaterialArt> = Table::new(),
    }

    /// What lies behind a level.
    pub struct Background {
        /// The colour behind everything, and of the dark beyond the level's edges.
        colour: Colour = Colour::rgb(6, 6, 16),
        /// A picture as high as the view, repeated sideways.
        sky: Option<Name> = None,
        /// About how many stars a view holds. They show where no layer hides the sky.
        stars: u32 = 0 => within(0..=2000, ""),
        /// About how many specks drift in the air of a view.
        motes: u32 = 0 => within(0..=500, ""),
        /// The colour of those specks.
        mote_colour: Colour = Colour::WHITE,
        /// How brightly lights show in the air.
        haze: f64 = 0.2 => within(0.0..=1.0, ""),
        /// Pictures between the sky and the level, the furthest first.
        layers: Vec<BackgroundLayer> = Vec::new(),
    }

    /// A picture in the background, repeated sideways.
    pub struct BackgroundLayer {
        /// Its file.
        image: Name,
        /// How fast it scrolls: 0 is with the sky and 1 with the terrain.
        parallax: f64 = 0.2 => within(0.0..=1.0, ""),
        /// Where its top lies, from 0 at the view's top to 1 at its bottom. It moves up and down by half its parallax.
        top: f64 = 0.0 => within(-2.0..=2.0, ""),
        /// Its height as a share of the view's.
        height: f64 = 1.0 => within(0.05..=4.0, ""),
    }

    /// The pictures of one material, drawn in this order. Any of them will do alone.
    pub struct MaterialArt {
        /// A pattern that runs through all its cells.
        fill: Option<Fill> = None,
        /// A tile for each cell, chosen by its neighbours.
        sheet: Option<Sheet> = None,
        /// Edges, corners and decoration.
        pieces: Vec<Piece> = Vec::new(),
    }

    /// A pattern that tiles both ways.
    pub struct Fill {
        /// Its file.
        image: Name,
        /// How far it runs before it repeats.
        span: f64 = 8.0 => within(0.25..=256.0, "tiles"),
        /// How far it keeps from the material's edge, which leaves the outline to the sheet or the pieces.
        inset: f64 = 0.0 => within(0.0..=0.45, "tiles"),
        /// Multiplies its colours deep within, where no light reaches.
        deep: Colour = Colour::WHITE,
    }

    /// An autotile sheet, with no gaps between its tiles.
    pub struct Sheet {
        /// Its file.
        image: Name,
        /// Which tile lies where.
        layout: Layout,
        /// Pictures for its slopes, laid out as a material's own `slopes` are. Without them, slopes are sheared from the flat top.
        slopes: Option<Name> = None,
    }

    /// A picture that is put on each cell of a material whose neighbours fit.
    pub struct Piece {
        /// Its file.
        image: Name,
        /// How many pictures lie side by side in the file. Each cell takes one at random.
        variants: u32 = 1 => within(1..=64, ""),
        /// The three rows of cells round the cell: `#` this material, `.` any other, `S` a solid block or a
        /// hazard, `_` neither `#` nor `S`, `-` air, `?` anything.
        when: Name = "??? ?#? ???".into(),
        /// Whether it is also put, mirrored, where the mirror image of `when` fits.
        mirror: bool = false,
        /// The share of the fitting cells that get it.
        chance: f64 = 1.0 => within(0.0..=1.0, ""),
        /// Where its top left lies from the cell's.
        offset: Pair = Pair::default() => within(-3.0..=3.0, "tiles"),
        /// The size of one picture.
        size: Pair = Pair::new(1.0, 1.0) => within(0.05..=4.0, "tiles"),
        /// What it lies in front of.
        plane: Plane = Plane::Terrain,
        /// How far its top sways, or its bottom if this is negative.
        sway: f64 = 0.0 => within(-0.5..=0.5, "tiles"),
        /// Whether it is tilted to lie along a straight slope, as suits a stone, and not sheared, as suits a plant.
        tilts: bool = false,
    }
}

choice! {
    /// What a piece lies in front of.
    pub enum Plane {
        /// Behind all terrain.
        Behind,
        /// With its material.
        Terrain,
        /// In front of bodies.
        Front,
    }
}

impl Theme {
    /// The name of the asset `file` in the folder of the theme called `theme`. Its description is `theme.ron`.
    pub fn asset_name(theme: &str, file: &str) -> String {
        format!("themes/{theme}/{file}")
    }

    /// A theme that draws solid ground from one autotile sheet, and takes all else from its base.
    pub fn from_sheet(image: Name, layout: Layout, pixelated: bool) -> Self {
        let solid = MaterialArt { sheet: Some(Sheet { image, layout, slopes: None }), ..MaterialArt::default() };
        Self { pixelated, materials: Table::from([("solid".into(), solid)]), ..Self::default() }
    }

    /// Its canonical text, with the comments of `replaced`, the text that it is to be saved over.
    pub fn to_text(&self, replaced: &str) -> String {
        text::write_record(self, replaced)
    }
}

impl Asset for Theme {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        let theme: Self = text::read_record(&text::decode(bytes)?)?;
        for (material, art) in &theme.materials {
            for piece in &art.pieces {
                let fault = |cause| AssetFault::new(format!("the piece {:?} of {material:?}: {cause}", piece.image));
                Pattern::parse(&piece.when).map_err(fault)?;
            }
        }
        Ok(theme)
    }
}

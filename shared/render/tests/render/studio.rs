//! A renderer on a headless device, with a game folder of its own.

use std::{fs, time::Duration};

use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};
use ledge_format::{Game, Level};
use ledge_project::Assets;
use ledge_render::{Frame, Headless, Map, Options, RenderError, Renderer, Sprites, Target, View};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const CLEAR: [u8; 4] = [0; 4];

pub struct Studio {
    renderer: Renderer,
    headless: Headless,
    _folder: tempfile::TempDir,
    pub assets: Assets,
    pub game: Game,
    pub options: Options,
    pub sprites: Sprites,
    pub time: f64,
    /// With this it draws as the editor does, and says in `is_whole` whether it has put nothing off.
    pub patience: Option<Duration>,
    pub is_whole: bool,
}

/// A level from its rows, parted by white space, and the text of any further fields.
pub fn level(rows: &str, fields: &str) -> Level {
    let rows: Vec<_> = rows.split_whitespace().collect();
    Level::parse(&format!("Level(version: 1, terrain: {rows:?}, {fields})"), &Game::default()).expect("the level reads")
}

/// The mean of red, green and blue over a square of pixels.
pub fn brightness(picture: &RgbaImage, x: u32, y: u32, side: u32) -> f32 {
    let pixels = (0..side * side).map(|index| picture[(x + index % side, y + index / side)]);
    pixels.map(|Rgba([r, g, b, _])| f32::from(r) + f32::from(g) + f32::from(b)).sum::<f32>() / (3 * side * side) as f32
}

/// The most by which any channel of any pixel differs.
pub fn difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0)
}

pub fn shows_stand_in(picture: &RgbaImage) -> bool {
    picture.pixels().any(|&Rgba([red, green, blue, _])| red > 150 && green < 10 && blue > 150)
}

impl Studio {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder can be made");
        let assets = Assets::over(folder.path().to_owned());
        let mut headless = Headless::new().expect("these tests need OpenGL");
        let renderer = Renderer::new(&mut headless.device, assets.clone()).expect("the renderer starts");
        let (game, options, sprites) = Default::default();
        Self {
            renderer,
            headless,
            _folder: folder,
            assets,
            game,
            options,
            sprites,
            time: 0.0,
            patience: None,
            is_whole: true,
        }
    }

    /// One that has the theme `plain`: a black background, and solid ground of one grey.
    pub fn plain() -> Self {
        let studio = Self::new();
        studio.image("themes/plain/grey.png", 4, 4, |_, _| [100, 100, 100, 255]);
        let theme = r##"Theme(version: 1, ambient: "#808080", background: (colour: "#000000", haze: 0.5),
            materials: {"solid": (fill: (image: "grey.png"))})"##;
        studio.write("themes/plain/theme.ron", theme);
        studio
    }

    /// Saves an asset, and says so as the watcher would.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.assets.folder().expect("the assets have a folder").join(name);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, contents))
            .expect("it is writable");
        self.assets.files_changed(&[path]);
    }

    pub fn image(&self, name: &str, width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let image = RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)));
        image.write_to(&mut bytes, image::ImageFormat::Png).expect("an image can be encoded");
        self.write(name, bytes.into_inner());
    }

    /// The whole level, as a window would show it.
    pub fn draw(&mut self, level: &Level, tile_pixels: f32) -> RgbaImage {
        self.draw_view(level, level.terrain.area().into(), tile_pixels)
    }

    pub fn draw_view(&mut self, level: &Level, view: View, tile_pixels: f32) -> RgbaImage {
        let (device, size) = (&mut self.headless.device, (view.size() * tile_pixels).round().as_uvec2());
        let texture = device.create_render_texture(size.x, size.y).build().expect("a texture can be made");
        let frame =
            Frame { level, game: &self.game, view, time: self.time, options: self.options, sprites: &self.sprites };
        let drawn = match self.patience {
            Some(patience) => self.renderer.draw_in_time(device, Target::Texture(&texture), &frame, patience),
            None => self.renderer.draw(device, Target::Texture(&texture), &frame).map(|()| true),
        };
        self.is_whole = drawn.expect("the frame is drawn");
        let mut picture = RgbaImage::new(size.x, size.y);
        device.read_pixels(&texture).read_to(&mut picture).expect("the frame can be read");
        picture
    }

    /// The whole level, as `ledge render` would draw it.
    pub fn map(&mut self, level: &Level, tile_pixels: u32, part_side: u32) -> RgbaImage {
        let map = Map { level, game: &self.game, tile_pixels, options: self.options, part_side };
        let (size, mut bytes) = (map.size().expect("the size is sane"), Vec::new());
        let take = |band: &[[u8; 4]]| {
            bytes.extend(band.as_flattened());
            Ok::<_, RenderError>(())
        };
        let fill = |_, sprites: &mut Sprites| sprites.clone_from(&self.sprites);
        map.draw(&mut self.renderer, &mut self.headless.device, fill, take).expect("the map is drawn");
        let picture = |bytes| RgbaImage::from_raw(size.x, size.y, bytes).expect("the bands fill the picture");
        let drawn = picture(bytes);
        if self.options.art_only {
            let mut bytes = Vec::new();
            let take = |band: &[[u8; 4]]| {
                bytes.extend(band.as_flattened());
                Ok::<_, RenderError>(())
            };
            map.paint_art(&self.assets, take).expect("the art is painted");
            assert!(difference(&drawn, &picture(bytes)) <= 2, "the processor and the device paint art alike");
        }
        drawn
    }

    /// How many textures the device has made, with one that this makes to find out: their ids count up.
    pub fn textures_made(&mut self) -> u64 {
        self.headless.device.create_texture().from_empty_buffer(1, 1).build().expect("a texture can be made").id()
    }

    pub fn problems(&self) -> String {
        self.assets.problems().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    }
}

/// The square of one tile.
pub fn tile(x: f32, y: f32) -> View {
    View::new(vec2(x, y), Vec2::ONE)
}

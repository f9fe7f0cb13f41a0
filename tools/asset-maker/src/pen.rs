//! The inked style that figures and things share, drawn about an origin at 128 pixels to a tile.

use glam::{Vec2, Vec4, vec2};
use tiny_skia::PathBuilder;

use crate::paint::{Brush, Painting, Shape, hex, shape, smoothstep};

/// The dark of outlines, pupils and shadows.
pub const INK: u32 = 0x140f26;
/// The lit and the shaded colour of a surface.
pub type Shades = [u32; 2];
pub const BRASS: Shades = [0xffd37a, 0xb26a2c];
pub const IRON: Shades = [0x8a86b0, 0x3e3a62];
pub const STONE: Shades = [0x9a94c8, 0x524c80];
pub const WOOD: Shades = [0xcf955c, 0x87502f];
/// The pale, lit and shaded colours of crystal that hurts.
pub const HOT_CRYSTAL: [u32; 3] = [0xfff0e6, 0xff6a5e, 0xd0304a];

/// A question mark about the origin, 56 pixels high.
pub const QUESTION: &str = "M -12,-14 C -11,-30 13,-30 13,-14 C 13,-4 0,-4 0,8 M 0,22 L 0,22.5";

/// A path in SVG's notation, with the absolute commands `M`, `L`, `Q`, `C` and `Z`, each written out.
pub fn path(text: &str) -> Shape {
    let mut path = PathBuilder::new();
    let commands = text.chars().filter(char::is_ascii_uppercase);
    for (command, numbers) in commands.zip(text.split(|sign: char| sign.is_ascii_uppercase()).skip(1)) {
        let words = numbers.split([' ', ',']).filter(|word| !word.is_empty());
        match (command, &words.map(|word| word.parse().expect("a path holds numbers")).collect::<Vec<f32>>()[..]) {
            ('M', &[x, y]) => path.move_to(x, y),
            ('L', &[x, y]) => path.line_to(x, y),
            ('Q', &[a, b, x, y]) => path.quad_to(a, b, x, y),
            ('C', &[a, b, c, d, x, y]) => path.cubic_to(a, b, c, d, x, y),
            ('Z', []) => path.close(),
            _ => panic!("`{command}{numbers}` is not a path command"),
        }
    }
    Shape(path.finish())
}

pub fn oval(x: i32, y: i32, across: i32, down: i32) -> Shape {
    shape::ellipse(vec2(x as f32, y as f32), vec2(across as f32, down as f32))
}

pub fn slab(left: i32, top: i32, right: i32, bottom: i32, radius: i32) -> Shape {
    shape::rectangle(vec2(left as f32, top as f32), vec2(right as f32, bottom as f32), radius as f32)
}

/// A star about the origin with a point at the top. With equal radii it is a polygon of twice the points.
pub fn star(points: usize, outer: f32, inner: f32, rounding: f32) -> Shape {
    let corner = |index: usize| {
        let radians = index as f32 / points as f32 * std::f32::consts::PI;
        Vec2::from_angle(radians).rotate(Vec2::NEG_Y) * [outer, inner][index % 2]
    };
    shape::polygon(&(0..points * 2).map(corner).collect::<Vec<_>>(), rounding)
}

pub fn faded(colour: u32, alpha: f32) -> Vec4 {
    hex(colour).with_w(alpha)
}

/// Paints one picture, or one cell of a sheet.
pub struct Pen {
    pub painting: Painting,
    pub origin: Vec2,
    /// How far what is painted next shines by itself, so that it never sinks into the dark.
    pub glow: f32,
}

impl Pen {
    pub fn fill(&mut self, shape: &Shape, brush: Brush) {
        self.painting.fill(&shape.moved(self.origin), brush);
    }

    /// Shades from the top of the shape to its bottom.
    fn gradient(&self, shape: &Shape, [lit, shaded]: Shades) -> Brush<'static> {
        let (top, bottom) = shape.0.as_ref().map_or((0.0, 1.0), |path| (path.bounds().top(), path.bounds().bottom()));
        let [from, to] = [top + (bottom - top) * 0.25, bottom + 4.0].map(|y| self.origin + vec2(0.0, y));
        Brush::linear(from, hex(lit), to, hex(shaded)).glow(self.glow)
    }

    /// An outlined solid, rounded over `bevel` pixels.
    pub fn form(&mut self, shape: &Shape, shades: Shades, bevel: f32) {
        self.fill(shape, self.gradient(shape, shades).bevel(bevel).modelled(0.16).outline(2.6, hex(INK)));
    }

    /// The same with no outline, to join what it overlaps.
    pub fn swell(&mut self, shape: &Shape, shades: Shades, bevel: f32) {
        self.fill(shape, self.gradient(shape, shades).bevel(bevel).modelled(0.16));
    }

    /// A marking that keeps within `surface`.
    pub fn mark(&mut self, shape: &Shape, surface: &Shape, colour: Vec4) {
        let surface = surface.moved(self.origin);
        self.fill(shape, Brush::flat(colour).glow(self.glow).within(&surface));
    }

    /// A crescent of colour inside `surface`, along the edge that `offset` leads away from.
    pub fn rim(&mut self, surface: &Shape, offset: Vec2, colour: Vec4) {
        let mut covered = Painting::new(self.painting.size().x as u32, self.painting.size().y as u32);
        covered.fill(&surface.moved(self.origin + offset), Brush::flat(Vec4::ONE));
        let covered = covered.colours();
        let bare = |at: Vec2| 1.0 - f32::from(covered.get_pixel(at.x as u32, at.y as u32)[3]) / 255.0;
        self.fill(surface, Brush::with(|at| colour.with_w(colour.w * bare(at))).glow(self.glow));
    }

    pub fn flat(&mut self, shape: &Shape, colour: u32) {
        self.fill(shape, Brush::flat(hex(colour)).glow(self.glow));
    }

    pub fn line(&mut self, text: &str, width: f32, colour: Vec4) {
        self.fill(&path(text).stroked(width), Brush::flat(colour).glow(self.glow));
    }

    /// A shape that gives its own light.
    pub fn shine(&mut self, shape: &Shape, shades: Shades) {
        self.fill(shape, self.gradient(shape, shades).glow(1.0));
    }

    /// The same with a haze of its deeper colour about it.
    pub fn blaze(&mut self, shape: &Shape, shades: Shades, haze: f32) {
        self.fill(shape, Brush::flat(faded(shades[1], 0.9)).blur(haze).glow(1.0));
        self.shine(shape, shades);
    }

    /// A round glow that is strongest in its middle.
    pub fn halo(&mut self, x: i32, y: i32, radius: i32, colour: Vec4) {
        let centre = self.origin + vec2(x as f32, y as f32);
        let strength = move |at: Vec2| (1.0 - at.distance(centre) / radius as f32).max(0.0).powi(2);
        self.fill(&oval(x, y, radius, radius), Brush::with(|at| colour.with_w(colour.w * strength(at))).glow(1.0));
    }

    /// Fades all that is painted from whole at `kept` to nothing at `gone`, so that a limb melts into the
    /// part behind it with no outline at the joint.
    pub fn melt(&mut self, kept: (i32, i32), gone: (i32, i32)) {
        let [kept, gone] = [kept, gone].map(|(x, y)| self.origin + vec2(x as f32, y as f32));
        self.painting.fade(|at| smoothstep(0.0, 1.0, (at - gone).dot(kept - gone) / kept.distance_squared(gone)));
    }

    /// A pointed prism from `base` to `tip`, with a lit and a shaded facet.
    pub fn crystal(&mut self, base: Vec2, tip: Vec2, width: f32, [pale, lit, shaded]: [u32; 3]) {
        let side = (tip - base).normalize().perp() * width / 2.0;
        let shoulder = base.lerp(tip, 0.5);
        let whole = [base - side * 0.8, shoulder - side, tip, shoulder + side, base + side * 0.8];
        self.fill(&shape::polygon(&whole, 1.0), Brush::flat(hex(shaded)).outline(2.4, hex(INK)));
        for (sign, colour) in [(-1.0, lit), (1.0, shaded)] {
            let facet = shape::polygon(&[base, base + side * 0.8 * sign, shoulder + side * sign, tip], 0.0);
            let (from, to) = (self.origin + base.lerp(tip, 0.45), self.origin + base.lerp(tip, 0.95 + 0.15 * sign));
            let brush = Brush::linear(from, hex(colour), to, hex(pale)).facing(side.normalize() * sign * 0.7);
            self.fill(&facet, brush.glow(0.7));
        }
    }
}

/// Pictures of one size and origin, painted one after another and laid out in rows.
pub struct Sheet {
    cell: [u32; 2],
    origin: Vec2,
    glow: f32,
    cells: Vec<Painting>,
}

impl Sheet {
    pub fn new(cell: [u32; 2], origin: [u32; 2], glow: f32) -> Self {
        Self { cell, origin: vec2(origin[0] as f32, origin[1] as f32), glow, cells: Vec::new() }
    }

    pub fn cell(mut self, paint: impl FnOnce(&mut Pen)) -> Self {
        let mut pen = Pen { painting: Painting::new(self.cell[0], self.cell[1]), origin: self.origin, glow: self.glow };
        paint(&mut pen);
        self.cells.push(pen.painting);
        self
    }

    /// In rows of four.
    pub fn finish(self) -> Painting {
        let ([width, height], count) = (self.cell, self.cells.len() as u32);
        let mut sheet = Painting::new(width * count.min(4), height * count.div_ceil(4));
        (0..).zip(&self.cells).for_each(|(index, cell)| sheet.place(cell, index % 4 * width, index / 4 * height));
        sheet
    }
}

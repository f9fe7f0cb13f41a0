//! Writing outlines as a TrueType file, with only the tables that a rasteriser needs.

use glam::IVec2;

/// A point of a contour, and whether the contour passes through it.
pub type Point = (IVec2, bool);

pub struct Glyph {
    pub character: char,
    pub advance: i32,
    pub contours: Vec<Vec<Point>>,
}

/// Sizes in the units of the outlines.
pub struct Metrics {
    pub em: i32,
    pub ascent: i32,
    pub descent: i32,
}

fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u16).to_be_bytes()).collect()
}

fn longs(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}

impl Glyph {
    fn points(&self) -> impl Iterator<Item = IVec2> {
        self.contours.iter().flatten().map(|(point, _)| *point)
    }

    fn corner(&self, further: fn(IVec2, IVec2) -> IVec2) -> IVec2 {
        self.points().reduce(further).unwrap_or_default()
    }

    /// Its entry in the table `glyf`.
    fn outline(&self) -> Vec<u8> {
        if self.contours.is_empty() {
            return Vec::new();
        }
        let (min, max) = (self.corner(IVec2::min), self.corner(IVec2::max));
        let ends = self.contours.iter().scan(-1, |end, contour| {
            *end += contour.len() as i32;
            Some(*end)
        });
        let no_instructions = [0];
        let head = [self.contours.len() as i32, min.x, min.y, max.x, max.y];
        let mut bytes = words(head.into_iter().chain(ends).chain(no_instructions));
        bytes.extend(self.contours.iter().flatten().map(|&(_, is_on_curve)| u8::from(is_on_curve)));
        for axis in 0..2 {
            let previous = [IVec2::ZERO].into_iter().chain(self.points());
            bytes.extend(words(self.points().zip(previous).map(|(point, previous)| (point - previous)[axis])));
        }
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        bytes
    }
}

/// The file's bytes. The first glyph is the one for missing characters, and the rest are in the order of theirs.
pub fn write(glyphs: &[Glyph], Metrics { em, ascent, descent }: Metrics) -> Vec<u8> {
    let count = glyphs.len() as i32;
    let outlines: Vec<_> = glyphs.iter().map(Glyph::outline).collect();
    let starts = (0..=outlines.len()).map(|index| outlines[..index].iter().map(Vec::len).sum::<usize>() as u32);
    let ranges = longs(
        glyphs.iter().zip(0..).skip(1).flat_map(|(glyph, id)| [glyph.character.into(), glyph.character.into(), id]),
    );
    let unicode_map =
        [words([0, 1, 3, 10, 0, 12, 12, 0]), longs([16 + ranges.len() as u32, 0, count as u32 - 1]), ranges];
    let head = [
        longs([0x1_0000, 0x1_0000, 0, 0x5f0f_3cf5]),
        words([0, em]),
        vec![0; 16],
        words([0, descent, em, ascent, 0, 8, 2, 1, 0]),
    ];
    let tables = [
        (b"cmap", unicode_map.concat()),
        (b"glyf", outlines.concat()),
        (b"head", head.concat()),
        (b"hhea", words([1, 0, ascent, descent, 0, em, 0, 0, em, 1, 0, 0, 0, 0, 0, 0, 0, count])),
        (b"hmtx", words(glyphs.iter().flat_map(|glyph| [glyph.advance, glyph.corner(IVec2::min).x]))),
        (b"loca", longs(starts)),
        (b"maxp", words([1, 0, count, 1024, 16, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0])),
    ];
    let (mut directory, mut body) = (words([1, 0, tables.len() as i32, 64, 2, 48]), Vec::new());
    for (tag, table) in &tables {
        let start = body.len();
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
        let checksum =
            body[start..].as_chunks().0.iter().map(|&long| u32::from_be_bytes(long)).fold(0, u32::wrapping_add);
        directory.extend(longs([
            u32::from_be_bytes(**tag),
            checksum,
            (12 + 16 * tables.len() + start) as u32,
            table.len() as u32,
        ]));
    }
    [directory, body].concat()
}

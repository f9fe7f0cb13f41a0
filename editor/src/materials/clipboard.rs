//! Copying terrain between games, in which one glyph may stand for different materials.
//!
//! Copied text ends with a comment for each glyph of the game's own, such as `// glyph I Full ice`.

use std::{collections::BTreeSet, fmt::Write as _};

use ledge_format::{
    Game, Glyph, GlyphMap, MaterialKind, ReadError, Shape,
    edit::Fragment,
    schema::{FieldType, Value},
};

use super::{Census, draft::built_in_like, placeholder};

const LEGEND: &str = "// glyph ";

/// A fragment's text, which says what the glyphs of the game's own materials stand for.
pub fn with_legend(fragment: &Fragment, game: &Game) -> String {
    let (mut text, census) = (fragment.to_text(game), Census::of([&fragment.level().terrain]));
    let built_in = Game::default().all_materials();
    for material in
        game.all_materials().iter().filter(|own| census.cells(own.glyph) > 0 && built_in.get(own.glyph).is_none())
    {
        let name = material.family.as_deref().unwrap_or_default().replace(char::is_control, " ");
        let _ = writeln!(text, "{LEGEND}{} {:?} {name}", material.glyph, material.shape);
    }
    text
}

fn read_legend(line: &str) -> Option<(Glyph, Shape, &str)> {
    let mut words = line.strip_prefix(LEGEND)?.trim_end().splitn(3, ' ');
    let glyph = Glyph::try_from(words.next()?.parse::<char>().ok()?).ok()?;
    Some((glyph, Shape::from_value(&Value::Choice(words.next()?.into()))?, words.next()?))
}

/// Reads pasted text, in which each material of the legend becomes the one of its name in `game`. Those that the game
/// lacks become the built-in one of their shape, or air, and their names are returned.
pub fn read_pasted(text: &str, game: &Game) -> Result<(Fragment, BTreeSet<String>), ReadError> {
    let legend: Vec<_> = text.lines().filter_map(read_legend).collect();
    if legend.is_empty() {
        return Ok((Fragment::parse(text, game)?, BTreeSet::new()));
    }
    let mut source = Game { materials: MaterialKind::built_in(), ..game.clone() };
    source.materials.extend(legend.iter().map(|(glyph, ..)| placeholder(*glyph)));
    let bare: String = text.split_inclusive('\n').filter(|line| read_legend(line).is_none()).collect();
    let materials = game.all_materials();
    let here = |&(_, shape, name): &(Glyph, Shape, &str)| match materials.named(name) {
        Some(plain) => materials.in_form(plain.glyph, shape).unwrap_or(plain.glyph),
        None => built_in_like(shape).map_or(Glyph::AIR, |material| material.glyph),
    };
    let glyphs = GlyphMap::of(|glyph| legend.iter().find(|entry| entry.0 == glyph).map_or(glyph, here));
    let lacking = legend.iter().map(|entry| entry.2).filter(|name| materials.named(name).is_none()).map(String::from);
    Ok((Fragment::parse(&bare, &source)?.with_glyphs(&glyphs), lacking.collect()))
}

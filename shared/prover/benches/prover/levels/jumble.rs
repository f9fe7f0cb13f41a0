//! Every material, monster and machine strewn at random, with no thought of whether the level can be finished.

use fastrand::Rng;

use super::{Measure, Sketch, scatter};

/// For a game with its own kinds.
pub fn jumble(random: &mut Rng, measure: Measure) -> Sketch {
    let mut sketch = scatter(random, measure);
    let (width, height) = (sketch.rows[0].len() as i32, sketch.rows.len() as i32);
    // Each level has a few sorts of thing, as all of them together would let the player get anywhere.
    let sorts: Vec<_> =
        (0..random.u32(1..4)).map(|_| random.choice(b"//(IRLXB~&v<>".iter().copied()).unwrap_or(b'#')).collect();
    for _ in 0..random.i32(0..10) {
        let (x, y) = spot(&sketch, random, width, height);
        match sorts[random.usize(..sorts.len())] {
            b'/' | b'(' => slope(&mut sketch, random, x, y),
            glyph if random.bool() => sketch.fill(x, y + random.i32(0..2), random.i32(1..7), 1, glyph),
            glyph => sketch.fill(x, y - 3, random.i32(1..3), random.i32(1..6), glyph),
        }
    }
    for _ in 0..random.u32(..4) {
        let (x, y) = spot(&sketch, random, width, height);
        let kind = ["bat", "bat", "beetle", "cannon"][random.usize(..4)];
        let path = format!(", path: [({}, {})]", x + random.i32(-6..7), y - random.i32(0..5));
        let behaviour = ["Patrol", "Patrol", "Wander", "Guard"][random.usize(..4)];
        let more = format!(", kind: \"{kind}\", behaviour: {behaviour}{}", if random.bool() { &path } else { "" });
        match random.u32(..10) {
            0..2 => sketch.put("Monster", x, y, &more),
            2 => sketch.put("Spawner", x, y, &format!("{more}, interval: 0.7")),
            3..7 => machine(&mut sketch, random, width, height),
            _ => sketch.put(["Pad", "Fire", "Heart", "Coin"][random.usize(..4)], x, y, ""),
        }
    }
    sketch
}

/// Mostly on a floor.
fn spot(sketch: &Sketch, random: &mut Rng, width: i32, height: i32) -> (i32, i32) {
    let (x, mut y, stands) = (random.i32(0..width), random.i32(0..height - 1), random.u32(..4) > 0);
    while stands && y + 2 < height && sketch.get(x, y + 1) == b'.' {
        y += 1;
    }
    (x, y)
}

fn slope(sketch: &mut Sketch, random: &mut Rng, mut x: i32, y: i32) {
    let (glyphs, side): (&[u8], _) =
        [(&b"/"[..], 1), (b"([", 1), (b"`", -1), (b")]", -1), (b"1", 1)][random.usize(..5)];
    let is_filled = random.bool();
    for row in 0..random.i32(1..6) {
        for glyph in glyphs {
            sketch.fill(x, y - row, 1, 1, *glyph);
            sketch.fill(x, y - row + 1, 1, row * i32::from(is_filled), b'#');
            x += side;
        }
    }
}

/// A door or a mover, and what drives it.
fn machine(sketch: &mut Sketch, random: &mut Rng, width: i32, height: i32) {
    let (needs, (x, y)) = (["Any", "Any", "All", "Off"][random.usize(..4)], spot(sketch, random, width, height));
    let wires = format!(", wires: [\"e{}\"]", sketch.entities.len());
    if random.bool() {
        sketch.fill(x, 0, i32::from(random.bool()), height, b'#');
        sketch.fill(x, y - 1, 1, 2, b'.');
        sketch.put("Door", x, y - 1, &format!(", needs: {needs}"));
    } else {
        let path = format!("path: [({}, {})]", x + random.i32(-10..10), y - random.i32(0..10));
        sketch.put("Mover", x, y, &format!(", needs: {needs}, {path}, one_way: {}", random.bool()));
    }
    for _ in 0..random.u32(1..3) {
        let (x, y) = spot(sketch, random, width, height);
        let (kind, more) = [
            ("Switch", ""),
            ("Switch", ", on: true"),
            ("Switch", ", once: true"),
            ("Switch", ", time: 1.5"),
            ("Plate", ", width: 2"),
            ("Plate", ", hold: 2"),
            ("Trigger", ""),
            ("Trigger", ", stays_on: true"),
            ("Bell", ""),
        ][random.usize(..9)];
        sketch.put(kind, x, y, &format!("{wires}{more}"));
    }
}

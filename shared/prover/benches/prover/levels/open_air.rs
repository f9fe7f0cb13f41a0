//! Levels under the sky, from left to right.

use fastrand::Rng;

use super::{Measure, Sketch};

/// 200 by 16 tiles of hills, gaps, pipes, stairs and rows of blocks, with about 15 monsters.
pub fn run(random: &mut Rng, measure: Measure) -> Sketch {
    let (mut sketch, mut x, mut floor) = (Sketch::new(200, 16, b'.'), 6, 14);
    sketch.ground(0, floor, x);
    sketch.put("Start", 1, floor - 1, "");
    while x < 180 {
        let length = random.i32(5..11).max(measure.run_up + 3);
        match random.u32(..10) {
            0 | 1 => x += random.i32(1..=(measure.gap - 1).clamp(1, 7)),
            2 | 3 => floor = (floor + random.i32(-measure.step..=3)).clamp(8, 14),
            4 => {
                sketch.ground(x, floor - random.i32(1..=measure.step.min(4)), 2);
                x += 2;
            }
            5 => {
                let steps = random.i32(2..5);
                (0..steps).for_each(|step| sketch.ground(x + step, floor - 1 - step, 1));
                x += steps + random.i32(0..=(measure.gap / 2).min(4));
            }
            6 => {
                let width = random.i32(1..=(measure.gap / 2).clamp(1, 3));
                sketch.ground(x, floor, width);
                sketch.fill(x, floor - 1, width, 1, b'^');
                x += width;
            }
            _ => {}
        }
        sketch.ground(x, floor, length);
        if random.u32(..3) == 0 {
            sketch.fill(x + 2, floor - 3 - measure.rows, length - 4, 1, if random.bool() { b'#' } else { b'=' });
            sketch.put("Crystal", x + 2, floor - 4 - measure.rows, "");
        }
        for _ in 0..[0, 0, 1, 1, 1, 2][random.u32(..6) as usize] * i32::from(x > 10) {
            let column = x + random.i32(1..length - 1);
            sketch.monster(random, column, floor - 1);
        }
        x += length;
    }
    sketch.ground(x, floor, 200);
    sketch.put("Exit", 198, floor - 1, "");
    sketch
}

/// Each gap, ledge and spring is at the limit of what the player is promised.
pub fn brink(random: &mut Rng, measure: Measure) -> Sketch {
    let (mut sketch, mut x, mut floor) = (Sketch::new(220, 40, b'.'), 0, 34);
    sketch.put("Start", 1, floor - 1, "");
    while x < 170 {
        let length = measure.run_up + random.i32(1..4);
        sketch.ground(x, floor, length);
        x += length;
        match random.u32(..5) {
            0 if floor > 20 => {
                let height = random.i32(5..10);
                sketch.put("Spring", x - 1, floor - 1, &format!(", height: {height}"));
                floor -= height;
            }
            1 if floor > 12 => floor -= measure.step,
            2 if floor < 30 => floor += random.i32(1..8),
            _ => x += measure.gap,
        }
    }
    sketch.ground(x, floor, 220);
    sketch.put("Exit", 218, floor - 1, "");
    sketch
}

/// Ferries, changes between ferries, lifts and crushers.
pub fn movers(random: &mut Rng, measure: Measure) -> Sketch {
    let (mut sketch, mut x, mut floor) = (Sketch::new(240, 48, b'.'), 0, 42);
    sketch.put("Start", 1, floor - 1, "");
    while x < 140 {
        sketch.ground(x, floor, 6);
        x += 6;
        // Two ferries in a row have different speeds, so that they meet sooner or later.
        let mut speed = 2.0 + 2.0 * random.f64();
        let mut mover = |sketch: &mut Sketch, [x, y]: [i32; 2], to: [i32; 2], size: &str| {
            let (phase, pause) = (random.f64(), random.u32(..3) / 2);
            let fields =
                format!("path: [({}, {})], speed: {speed:.2}, phase: {phase:.2}, pause: {pause}", to[0], to[1]);
            sketch.put("Mover", x, y, &format!(", size: {size}, {fields}"));
            speed *= 1.9;
        };
        let span = 2 * measure.gap.min(10) + 4;
        match (x / 3 + floor) % 5 {
            0 if floor > 18 => {
                mover(&mut sketch, [x, floor], [x, floor - 11], "(3, 1)");
                (x, floor) = (x + 3, floor - 11);
            }
            1 if floor > 18 => {
                mover(&mut sketch, [x, floor], [x + span - 3, floor - 7], "(3, 1)");
                (x, floor) = (x + span, floor - 7);
            }
            2 => {
                mover(&mut sketch, [x, floor], [x + span - 4, floor], "(4, 1)");
                mover(&mut sketch, [x + span + 1, floor], [x + 2 * span, floor], "(4, 1)");
                x += 2 * span + 4;
            }
            3 => {
                sketch.ground(x, floor, 7);
                sketch.fill(x, 0, 7, floor - 6, b'#');
                mover(&mut sketch, [x + 2, floor - 8], [x + 2, floor - 4], "(3, 4)");
                x += 7;
            }
            _ => {
                mover(&mut sketch, [x, floor], [x + span - 3, floor], "(3, 1)");
                x += span;
            }
        }
        let more = random.i32(0..9);
        sketch.ground(x, floor, more);
        x += more;
    }
    sketch.ground(x, floor, 240);
    sketch.put("Exit", x + 8, floor - 1, "");
    sketch
}

/// Small platforms over a void, with a key in mid-air on the way and a door at the end.
pub fn islands(random: &mut Rng, measure: Measure) -> Sketch {
    let (mut sketch, mut x, mut floor) = (Sketch::new(200, 30, b'.'), 0, 20);
    sketch.put("Start", 0, floor - 1, "");
    let key_after = random.i32(20..120);
    while x < 160 {
        let (length, rise) = (random.i32(1..4) + measure.run_up - 2, random.i32(-3..measure.step));
        sketch.fill(x, floor, length, 1, if random.bool() { b'#' } else { b'=' });
        if (key_after..key_after + 24).contains(&x) {
            sketch.put("Key", x, floor - measure.step - 1, "");
        }
        x += length + random.i32(1..=(measure.gap - 1 - rise.max(0) * measure.gap / (2 * measure.step)).clamp(1, 12));
        floor = (floor - rise).clamp(10, 27);
    }
    sketch.fill(x, floor, 200, 1, b'#');
    sketch.fill(196, 0, 4, floor - 2, b'#');
    sketch.put("Door", 196, floor - 2, "");
    sketch.put("Exit", 198, floor - 1, "");
    sketch
}

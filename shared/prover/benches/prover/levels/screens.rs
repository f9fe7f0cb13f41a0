//! The parts of a course. Each can be passed unhurt with the default numbers, given the move that it asks for.

use fastrand::Rng;

use super::course::Course;

/// Slopes up and down, steep and gentle.
pub fn hill(course: &mut Course, random: &mut Rng) {
    let rows = random.i32(2..6);
    let [up, down]: [&[u8]; 2] = [if random.bool() { b"/" } else { b"([" }, if random.bool() { b"`" } else { b"])" }];
    for _ in 0..rows {
        course.floor -= 1;
        up.iter().for_each(|glyph| course.paved(1, *glyph));
    }
    course.flat(random.i32(0..4));
    for _ in 0..rows {
        down.iter().for_each(|glyph| course.paved(1, *glyph));
        course.floor += 1;
    }
}

pub fn ice_floes(course: &mut Course, random: &mut Rng) {
    for _ in 0..random.i32(2..4) {
        course.x += random.i32(2..6);
        course.paved(random.i32(2..5), b'I');
    }
    course.x += random.i32(2..6);
}

/// An icy slope up to a gap.
pub fn ice_ramp(course: &mut Course, random: &mut Rng) {
    course.paved(5, b'I');
    for _ in 0..3 {
        course.floor -= 1;
        course.paved(1, b'1');
    }
    course.paved(2, b'I');
    course.x += random.i32(4..8);
    course.floor += 3;
    course.paved(4, b'I');
}

/// A gap that is cleared only with a conveyor's speed.
pub fn belt_jump(course: &mut Course, random: &mut Rng) {
    course.paved(5, b'R');
    course.x += random.i32(9..12);
}

pub fn headwind(course: &mut Course, random: &mut Rng) {
    course.paved(random.i32(4..9), b'L');
    course.x += 2;
}

pub fn crumbling_bridge(course: &mut Course, random: &mut Rng) {
    for _ in 0..random.i32(2..5) {
        let (gap, length) = (random.i32(2..5), random.i32(1..3));
        course.sketch.fill(course.x + gap, course.floor, length, 1, b'X');
        course.x += gap + length;
    }
    course.x += 3;
}

/// The way on leads down through a floor that crumbles, and under a wall.
pub fn trapdoor(course: &mut Course, _: &mut Rng) {
    let (x, floor) = (course.x, course.floor);
    course.sketch.fill(x, floor, 2, 1, b'X');
    course.floor += 3;
    course.flat(2);
    course.lintel(2, 2);
    course.flat(5);
    course.floor = floor;
}

/// Bricks that stop a hole in a wall.
pub fn plug(course: &mut Course, random: &mut Rng) {
    let (width, sill) = (random.i32(1..4), random.i32(0..3));
    course.lintel(width, 0);
    course.sketch.fill(course.x, course.floor - sill - 2, width, 2, b'B');
    course.flat(width);
}

pub fn lava_pool(course: &mut Course, random: &mut Rng) {
    course.paved(random.i32(3..7), b'~');
    course.flat(2);
    course.paved(random.i32(2..5), b'&');
}

/// A low jump under hanging spikes, and a pillar with spikes on both sides.
pub fn spiked_passage(course: &mut Course, _: &mut Rng) {
    course.lintel(7, 4);
    course.sketch.fill(course.x, course.floor - 4, 7, 1, b'v');
    course.flat(3);
    course.x += 2;
    course.flat(6);
    for glyph in *b"<#>" {
        course.sketch.fill(course.x, course.floor - 2, 1, 2, glyph);
        course.flat(1);
    }
}

pub fn pad(course: &mut Course, random: &mut Rng) {
    if !course.can_rise(6) {
        return descent(course, random);
    }
    course.put("Fire", 1, 1, "");
    course.put("Pad", 6, 1, "");
    course.flat(8);
    course.floor -= 6;
}

pub fn descent(course: &mut Course, random: &mut Rng) {
    course.floor = (course.floor + random.i32(4..14)).min(34);
}

/// Two walls to jump between.
pub fn shaft(course: &mut Course, random: &mut Rng) {
    let rows = random.i32(8..16);
    if !course.can_rise(rows) {
        return descent(course, random);
    }
    course.lintel(1, 2);
    course.flat(random.i32(3..7));
    course.floor -= rows;
}

/// A wall that one jump off it gets over.
pub fn cliff(course: &mut Course, random: &mut Rng) {
    if course.can_rise(5) { course.floor -= 5 } else { descent(course, random) }
}

pub fn high_ledge(course: &mut Course, random: &mut Rng) {
    course.x += random.i32(0..7) * i32::from(course.can_rise(5));
    cliff(course, random);
}

pub fn chasm(course: &mut Course, random: &mut Rng) {
    course.x += random.i32(10..15);
}

/// A pit under a ceiling that leaves no room to jump.
pub fn dash_slot(course: &mut Course, _: &mut Rng) {
    course.lintel(9, 1);
    course.flat(3);
    course.x += 4;
    course.flat(2);
}

/// A gap with one or two bats as its stepping stones.
pub fn bat_bridge(course: &mut Course, random: &mut Rng) {
    for _ in 0..random.i32(1..3) {
        course.x += 5;
        let path = format!(", kind: \"bat\", path: [({}, {})]", course.x + random.i32(0..2), course.floor + 1);
        course.put("Monster", 0, 0, &path);
        course.x += 1;
    }
    course.x += 5;
}

/// A ledge that is reached off a beetle's back.
pub fn beetle_step(course: &mut Course, random: &mut Rng) {
    if !course.can_rise(4) {
        return descent(course, random);
    }
    let range = format!(", kind: \"beetle\", range: ({}, {})", course.x + 2, course.x + 9);
    course.put("Monster", random.i32(3..9), 1, &range);
    course.flat(10);
    course.floor -= 4;
}

pub fn cannon(course: &mut Course, _: &mut Rng) {
    course.put("Monster", 13, 1, ", kind: \"cannon\"");
    course.flat(16);
}

pub fn nest(course: &mut Course, _: &mut Rng) {
    course.x += 2;
    course.put("Spawner", 9, 1, ", kind: \"beetle\", interval: 1.5");
    course.flat(12);
    course.x += 2;
}

/// A door that needs two switches: one on a platform, and one on the way that is on already.
pub fn two_switches(course: &mut Course, _: &mut Rng) {
    course.sketch.fill(course.x + 1, course.floor - 3, 3, 1, b'=');
    course.sketch.fill(course.x + 5, course.floor - 6, 3, 1, b'#');
    course.flat(14);
    let wire = course.door(", needs: All");
    course.put("Switch", -9, 7, &wire);
    course.put("Switch", -5, 1, &format!("{wire}, on: true"));
}

/// A switch that only a spell gets to, over lava in a slot.
pub fn shot_switch(course: &mut Course, _: &mut Rng) {
    course.sketch.fill(course.x, course.floor - 3, 3, 1, b'=');
    course.flat(5);
    course.lintel(5, 2);
    course.sketch.fill(course.x, course.floor - 4, 3, 1, b'~');
    course.sketch.fill(course.x + 3, course.floor - 4, 1, 1, b'.');
    course.flat(5);
    let wire = course.door("");
    course.put("Switch", -3, 4, &wire);
}

pub fn timed_switch(course: &mut Course, _: &mut Rng) {
    course.flat(6);
    course.x += 4;
    course.flat(8);
    let wire = course.door("");
    course.put("Switch", -18, 1, &format!("{wire}, time: 2.6"));
}

pub fn decoy_plate(course: &mut Course, _: &mut Rng) {
    course.flat(10);
    let wire = course.door("");
    course.put("Plate", -9, 1, &wire);
}

/// A lift that starts once the player has been in an area before it.
pub fn wired_lift(course: &mut Course, random: &mut Rng) {
    if !course.can_rise(8) {
        return descent(course, random);
    }
    course.flat(6);
    course.put("Mover", 0, 0, &format!(", path: [({}, {})], pause: 1", course.x, course.floor - 8));
    course.put("Trigger", -5, 6, &format!("{}, size: (2, 3), stays_on: true", course.wire()));
    course.x += 3;
    course.floor -= 8;
}

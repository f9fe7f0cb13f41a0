//! Enclosed levels, in which the way leads up, down and back.

use fastrand::Rng;

use super::{Measure, Sketch};

/// 24 by 120 tiles of ledges, platforms, ladders and springs, with the exit at the top.
pub fn tower(random: &mut Rng, measure: Measure) -> Sketch {
    let (mut sketch, mut floor) = (Sketch::new(24, 120, b'.'), 119);
    let (mut left, mut length) = (2, 6);
    sketch.ground(0, floor, 24);
    sketch.put("Start", 3, floor - 1, "");
    while floor > 16 {
        let (next_length, gap) = (random.i32(3..6), random.i32(0..=(measure.gap / 3).min(3)));
        let goes_right = left < next_length + gap || left + length + gap + next_length <= 24 && random.bool();
        let next_left = if goes_right { left + length + gap } else { left - gap - next_length };
        let edge = if goes_right { left + length - 1 } else { left };
        let (rise, glyph) = match random.u32(..8) {
            0 => {
                sketch.fill(edge, floor - 8, 1, 8, b'H');
                (8, b'=')
            }
            1 => {
                sketch.put("Spring", left + length / 2, floor - 1, ", height: 9");
                (8, b'=')
            }
            2..5 if measure.rows == 1 => (measure.step, b'#'),
            _ => (random.i32(2..=measure.step), b'='),
        };
        (floor, left, length) = (floor - rise, next_left, next_length);
        sketch.fill(left, floor, length, 1, glyph);
        if length == 5 && random.u32(..3) == 0 {
            sketch.monster(random, left + 2, floor - 1);
        }
    }
    sketch.put("Exit", left + 1, floor - 1, "");
    sketch
}

/// A winding tunnel with a rough floor and roof, which doubles back twice.
pub fn cave(random: &mut Rng, measure: Measure) -> Sketch {
    let (mut sketch, mut floor) = (Sketch::new(100, 66, b'#'), 14);
    sketch.put("Start", 2, floor - 1, "");
    for (pass, top) in [(0, 12), (1, 34), (2, 56)] {
        let column = |along: i32| if pass == 1 { 99 - along } else { along };
        let mut along = 1;
        while along < 99 {
            let (length, room) = (random.i32(2..7).min(99 - along), measure.rows + random.i32(1..6));
            for x in (along..along + length).map(column) {
                sketch.fill(x, floor - room, 1, room, b'.');
            }
            if length > 4 && room > measure.rows + 2 && along > 8 && random.u32(..4) == 0 {
                sketch.monster(random, column(along + 2), floor - 1);
            }
            along += length;
            let next = if along < 96 { (floor + random.i32(-measure.step..=3)).clamp(top - 3, top + 6) } else { floor };
            // Where the floor changes, both heights are open above.
            let high = floor.min(next) - measure.rows - 1;
            sketch.fill(column(along - 1), high, 1, floor - high, b'.');
            sketch.fill(column(along.min(98)), high, 1, next - high, b'.');
            floor = next;
        }
        if pass < 2 {
            sketch.fill(column(98), floor, 1, top + 24 - floor, b'.');
            floor = top + 24;
        }
    }
    sketch.put("Exit", 98, floor - 1, "");
    sketch
}

/// The rooms of a maze, and for each the room that it was entered from.
struct Rooms {
    sketch: Sketch,
    order: Vec<([i32; 2], [i32; 2])>,
    size: [i32; 2],
}

impl Rooms {
    /// Rooms are joined by openings at floor level, and by holes with a ladder or platforms under them.
    fn dig(random: &mut Rng, [across, down]: [i32; 2], measure: Measure) -> Self {
        let size @ [width, height] = [7, measure.rows + 4];
        let mut sketch = Sketch::new(across * width + 1, down * height + 1, b'#');
        let (mut order, mut path) = (vec![([0, 0], [0, 0])], vec![[0, 0]]);
        for (x, y) in (0..across).flat_map(|x| (0..down).map(move |y| (x, y))) {
            sketch.fill(x * width + 1, y * height + 1, width - 1, height - 1, b'.');
        }
        while let Some(&here @ [x, y]) = path.last() {
            let is_new = |room @ [x, y]: &[i32; 2]| {
                (0..across).contains(x) && (0..down).contains(y) && order.iter().all(|(known, _)| known != room)
            };
            let ways: Vec<_> = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().filter(is_new).collect();
            if ways.is_empty() {
                path.pop();
                continue;
            }
            let next = ways[random.u32(..ways.len() as u32) as usize];
            let (left, top) = (x.max(next[0]) * width, y.max(next[1]) * height);
            if next[1] == y {
                sketch.fill(left, top + height - 2, 1, 2, b'.');
            } else if random.bool() {
                sketch.fill(left + 3, top, 1, height, b'H');
            } else {
                (0..height).step_by(measure.step as usize).for_each(|row| sketch.fill(left + 3, top + row, 2, 1, b'='));
            }
            order.push((next, here));
            path.push(next);
        }
        Self { sketch, order, size }
    }

    fn put(&mut self, kind: &str, [x, y]: [i32; 2], more: &str) {
        self.sketch.put(kind, x * self.size[0] + 1, (y + 1) * self.size[1] - 1, more);
    }
}

/// 12 by 8 rooms, from one corner to the opposite one.
pub fn maze(random: &mut Rng, measure: Measure) -> Sketch {
    let mut rooms = Rooms::dig(random, [12, 8], measure);
    rooms.put("Start", [0, 0], "");
    rooms.put("Exit", [11, 7], "");
    rooms.sketch
}

/// A maze with doors of four colours. Each key lies somewhere that was dug before its door.
pub fn keys(random: &mut Rng, measure: Measure) -> Sketch {
    let mut rooms = Rooms::dig(random, [9, 5], measure);
    let (order, [width, height]) = (rooms.order.clone(), rooms.size);
    for (colour, after) in [("gold", 8), ("red", 17), ("blue", 26), ("green", 35)] {
        let Some(index) = (after..order.len()).find(|index| order[*index].0[1] == order[*index].1[1]) else { continue };
        let (([x, y], [from_x, _]), more) = (order[index], format!(", colour: \"{colour}\""));
        rooms.sketch.put("Door", x.max(from_x) * width, (y + 1) * height - 2, &more);
        rooms.put("Key", order[random.u32(1..after as u32) as usize].0, &more);
    }
    rooms.put("Start", [0, 0], "");
    rooms.put("Exit", order[order.len() - 1].0, "");
    rooms.sketch
}

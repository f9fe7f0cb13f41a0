//! Work on many cells at once gives what work cell by cell would.

use std::collections::BTreeSet;

use ledge_format::{
    Area, Cell, Edit, Game, Glyph, Level, Size,
    art::{Layer, LayerSettings, Stack},
    edit::{Fragment, Patch, Region, Surface, Turn},
};

const SURFACES: [Surface; 2] = [Surface::Terrain, Surface::Layer(0)];

/// Often partly outside the level, and across the borders of chunks.
fn area(random: &mut fastrand::Rng) -> Area {
    let mut corner = || Cell::new(random.i32(-8..140), random.i32(-8..80));
    Area::spanning(corner(), corner())
}

fn region(random: &mut fastrand::Rng) -> Region {
    let [a, b, c] = [(); 3].map(|()| Region::from(area(random)));
    a.combined(&b, |a, b| a != b).combined(&c, |a, b| a && !b)
}

fn level(random: &mut fastrand::Rng) -> Level {
    let mut level = Level::new(Size::new(random.i32(60..135), random.i32(30..75)));
    level.layers.push(Layer::new(LayerSettings::default(), level.size()));
    for (glyph, tile) in [(Glyph::SOLID, "a:1"), (Glyph::LADDER, "a:2h"), (Glyph::COVER, "b:1+a:1")] {
        for cell in region(random).cells().filter(|_| glyph == Glyph::SOLID || random.u8(..4) > 0) {
            level.terrain.set(cell, glyph);
            level.layers[0].set(cell.offset(1, 0), &Stack::parse(tile, None).expect("a tile"));
        }
    }
    level
}

fn at(level: &Level, cell: Cell) -> (Glyph, Stack) {
    let stack = level.layers.first().and_then(|layer| layer.get(cell)).cloned();
    (level.terrain.get(cell).unwrap_or_default(), stack.unwrap_or_default())
}

fn each_case(check: impl Fn(Level, &mut fastrand::Rng)) {
    (0..40).map(fastrand::Rng::with_seed).for_each(|mut random| check(level(&mut random), &mut random));
}

#[test]
fn clearing_and_filling_change_exactly_their_cells() {
    each_case(|old, random| {
        let cells = if random.u8(..8) == 0 { old.terrain.area().into() } else { region(random) };
        let (mut cleared, mut filled) = (old.clone(), old.clone());
        cleared.clear(&cells, &SURFACES);
        let undo = filled.apply(&Edit::Terrain(Patch::filling(&cells, &Glyph::CRYSTAL))).unwrap();
        for cell in old.terrain.area().cells() {
            let (is_inside, was) = (cells.contains(cell), at(&old, cell));
            assert_eq!(at(&filled, cell).0, if is_inside { Glyph::CRYSTAL } else { was.0 });
            assert_eq!(at(&cleared, cell), if is_inside { Default::default() } else { was });
        }
        filled.apply(&undo).unwrap();
        assert_eq!(filled, old);
    });
}

#[test]
fn a_copy_that_is_turned_and_laid_down_puts_each_cell_in_its_place() {
    each_case(|source, random| {
        let cells = region(random);
        let Some(bounds) = cells.bounds() else { return };
        let (old, corner) = (level(random), area(random).min.offset(-20, -10));
        let turn = random.choice([Turn::FlipX, Turn::FlipY, Turn::Right, Turn::Left]).unwrap();
        let (mut laid, mut expected) = (old.clone(), old);
        let fragment = Fragment::copy(&source, bounds, &cells, &SURFACES, []).turned(turn, &Game::default());
        fragment.lay_on(&mut laid, corner, &SURFACES, None).unwrap();
        for cell in cells.cells() {
            let to = turn.cell(cell.offset(-bounds.min.x, -bounds.min.y), bounds.size()).offset(corner.x, corner.y);
            let (glyph, stack) = at(&source, cell);
            if glyph != Glyph::AIR {
                expected.terrain.set(to, glyph);
            }
            if !stack.tiles().is_empty() {
                expected.layers[0].set(to, &turn.stack(&stack));
            }
        }
        assert_eq!(laid, expected);
    });
}

#[test]
fn a_flood_finds_the_joined_cells_and_no_others() {
    each_case(|level, random| {
        let (within, start) = (area(random), Cell::new(random.i32(0..60), random.i32(0..30)));
        let belongs = |cell| level.terrain.get(cell) == level.terrain.get(start);
        let (mut joined, mut next) = (BTreeSet::new(), vec![start]);
        while let Some(cell) = next.pop() {
            if within.contains(cell) && belongs(cell) && joined.insert(cell) {
                next.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy)));
            }
        }
        assert_eq!(Region::flood(start, within, belongs), joined.into_iter().collect());
    });
}

#[test]
fn a_plain_fill_takes_the_memory_of_one_chunk() {
    let mut level = Level::new(Size::new(256, 256));
    level.apply(&Edit::Terrain(Patch::filling(&level.terrain.area().into(), &Glyph::SOLID))).unwrap();
    let first = level.terrain.chunk_at(Cell::default()).unwrap();
    assert!(first.cells()[0] == Glyph::SOLID && level.terrain.chunks().all(|(_, chunk)| chunk.is_same(first)));
}

//! Finding things and movers by area, and stepping the player alone.

use ledge_format::{Area, Cell, Size};
use ledge_sim::Rect;

use crate::fixture::*;

#[test]
fn a_search_by_area_finds_what_a_full_scan_does() {
    let entities = (0..400).map(|n: i32| {
        let (at, far) = ((n * 37 % 300, n * 91 % 200), (n * n % 900, n * 7 % 600));
        match n % 4 {
            0 => format!(r#""{n}": Mover(at: {at:?}, path: [{far:?}], speed: 50),"#),
            1 => format!(r#""{n}": Door(at: {at:?}, height: {}),"#, n % 256 + 1),
            _ => format!(r#""{n}": Crystal(at: {at:?}),"#),
        }
    });
    let world = Run::new(".", &entities.collect::<String>()).play("100").world;
    let mut found = 0;
    for n in 0..300 {
        let area = Rect::of_area(Area::new(
            Cell::new(n * 13 % 320 - 10, n * 29 % 260 - 10),
            Size::new(n % 40 + 1, n % 23 + 1),
        ));
        let things: Vec<_> = world.things().filter(|thing| thing.bounds.overlaps(area)).collect();
        let movers: Vec<_> = world.movers().filter(|mover| mover.bounds.overlaps(area)).collect();
        found += things.len().min(movers.len());
        assert_eq!((world.things_in(area), world.movers_in(area).collect()), (things, movers));
    }
    assert!(found > 30);
}

#[test]
fn the_player_alone_moves_as_it_does_in_the_world() {
    let mut world = Run::new("...#.... .H==.... .H...#.. SH...#.. ########", "").world;
    let mut motion = world.player_motion().unwrap();
    for buttons in ticks("8R 40U 10R 20DJ 30RJ 20LD 40LJ") {
        assert!(world.step_alone(&mut motion, buttons));
        world.step(buttons);
        assert_eq!(Some(motion), world.player_motion());
    }
}

#[test]
fn monsters_are_found_by_place_however_far_they_have_gone() {
    let behaviours = ["Patrol", "Wander"].into_iter().cycle();
    let monsters = (0..200)
        .zip(behaviours)
        .map(|(x, how)| format!(r#""{x}": Monster(kind: "mouster", at: ({x}, 0), behaviour: {how}),"#));
    let drawing = format!("{} {}", ".".repeat(200), "#".repeat(200));
    let mut world = Run::new(&drawing, &monsters.collect::<String>()).world;
    for tick in 0..3000 {
        world.step(ledge_format::Buttons::NONE);
        let area = ledge_sim::Rect::of_cell(ledge_format::Cell::new(tick % 200, 0));
        let all = world.monsters().filter(|monster| monster.body.bounds.overlaps(area));
        assert!(world.monsters_in(area).eq(all), "on tick {tick}");
    }
}

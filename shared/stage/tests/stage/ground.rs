//! What is shown of terrain that slopes or gives way.

use glam::vec2;
use ledge_format::{Buttons, Cell, Game, Level};
use ledge_project::Assets;
use ledge_render::Wear;
use ledge_sim::{DEFAULT_SEED, EventKind, World};
use ledge_stage::overlay::{self, Shape};

use crate::fixture::{VIEW, play, play_until, show_of};

#[test]
fn a_cell_underfoot_shakes_goes_and_comes_back() {
    let mut show = show_of("", r#"materials: {"solid": (crumble_time: 0.5, regrow_time: 0.1)}"#, &Assets::built_in());
    let underfoot = Cell::new(2, 10);
    assert!(
        matches!(play(&mut show, Buttons::default(), 10).worn_cells(), [(cell, Wear::Shaking(_))] if *cell == underfoot)
    );
    let crumbled = play_until(&mut show, Buttons::default(), |event| matches!(event, EventKind::Crumbled { .. }));
    assert_eq!(crumbled.worn_cells(), [(underfoot, Wear::Gone)]);
    let regrown = play_until(&mut show, Buttons::default(), |event| matches!(event, EventKind::Regrew { .. }));
    assert_eq!(regrown.worn_cells(), []);
}

#[test]
fn the_overlay_outlines_a_slope_and_not_its_cell() {
    let level = Level::parse(
        r#"Level(version: 1, terrain: ["....", "...(", "=..."], entities: {"s": Start(at: (0, 1))})"#,
        &Game::default(),
    )
    .unwrap();
    let shapes = overlay::colliders(&World::new(&level, &Game::default(), DEFAULT_SEED).unwrap(), VIEW);
    let floor = [vec2(3.0, 2.0), vec2(4.0, 1.5)];
    assert!(
        shapes
            .iter()
            .any(|shape| matches!(shape, Shape::Path { points, .. } if points.windows(2).any(|ends| ends == floor)))
    );
    assert!(!shapes.iter().any(|shape| matches!(shape, Shape::Box { bounds, .. } if bounds.contains(vec2(3.1, 1.6)))));
}

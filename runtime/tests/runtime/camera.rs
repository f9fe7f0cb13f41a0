//! The camera's window, smoothing, look-ahead and limits.

use glam::Vec2;
use ledge_format::{Buttons, CameraRules, Game, Level, Size, entity::Framing};
use ledge_project::Assets;
use ledge_render::Rect;
use ledge_stage::{
    Play,
    camera::{Camera, Limits, Subject, Zone},
};

const LEVEL: Limits<'_> = Limits { level: Size::new(200, 100), zones: &[] };
const START: Vec2 = Vec2::new(100.0, 50.0);

/// The view's centre after each tick of following `path`.
fn follow(path: impl IntoIterator<Item = (Vec2, bool)>) -> Vec<Vec2> {
    let rules = CameraRules::default();
    let mut camera = Camera::on(START, &rules, LEVEL);
    let step = |(offset, has_footing)| {
        camera.follow(Subject { centre: START + offset, has_footing }, &rules, LEVEL);
        camera.view(&rules, 1.0).centre()
    };
    path.into_iter().map(step).collect()
}

#[test]
fn it_stands_still_for_steps_and_jumps_within_the_window() {
    let path = [(Vec2::X * 1.4, true), (Vec2::X * -1.4, true), (Vec2::Y * -3.3, false)];
    assert_eq!(follow(path), [START; 3]);
}

#[test]
fn it_recentres_on_landing_by_a_tenth_each_tick() {
    let heights: Vec<_> = follow([(Vec2::Y * -3.0, true); 2]).iter().map(|centre| START.y - centre.y).collect();
    assert!((heights[0] - 0.3).abs() < 1e-3 && (heights[1] - 0.57).abs() < 1e-3, "{heights:?}");
}

#[test]
fn it_looks_ahead_of_a_run_either_way() {
    for way in [1.0, -1.0] {
        let centres = follow((1..=200).map(|tick| (Vec2::X * way * 0.15 * tick as f32, true)));
        assert!((centres[199].x - START.x) * way > 30.0 + 1.0, "{}", centres[199]);
    }
}

#[test]
fn it_keeps_up_with_any_fall_and_stops_at_the_edges() {
    let centres = follow((1..=100).map(|tick| (Vec2::new(-1.0, 1.0) * tick as f32, false)));
    assert!(START.y + 30.0 - centres[29].y < 8.5);
    assert_eq!(centres[99].y, 100.0 - 8.5);
    assert!(centres.iter().all(|centre| centre.x >= 15.0));
}

fn zone(left: f32, width: f32, framing: Framing) -> Zone {
    Zone { bounds: Rect::new(Vec2::new(left, 40.0), Vec2::new(width, 17.0)), framing }
}

/// The view's centre at each column that a player passes, among `zones`.
fn run_through(zones: &[Zone], columns: impl Iterator<Item = f32>) -> Vec<Vec2> {
    let (rules, limits) = (CameraRules::default(), Limits { zones, ..LEVEL });
    let mut columns = columns.map(|x| Vec2::new(x, 55.0)).peekable();
    let mut camera = Camera::on(*columns.peek().expect("the run has a start"), &rules, limits);
    let step = |centre| {
        camera.follow(Subject { centre, has_footing: true }, &rules, limits);
        camera.view(&rules, 1.0).centre()
    };
    columns.map(step).collect()
}

#[test]
fn a_zone_bounds_the_view_up_to_its_very_edge() {
    let centres = run_through(&[zone(50.0, 60.0, Framing::Bound)], (0..395).map(|tick| 50.5 + 0.15 * tick as f32));
    assert_eq!([centres[0], centres[394].round()], [Vec2::new(65.0, 48.5), Vec2::new(95.0, 49.0)]);
    assert!(centres.iter().all(|centre| (65.0..=95.0).contains(&centre.x) && centre.y == 48.5));
}

#[test]
fn the_view_glides_from_one_locked_room_to_the_next_with_the_player_in_sight() {
    let rooms = [zone(50.0, 30.0, Framing::Lock), zone(80.0, 30.0, Framing::Lock)];
    let columns = (0..100).map(|tick| 78.0 + 0.15 * tick as f32);
    let centres = run_through(&rooms, columns.clone());
    assert_eq!([centres[0].x, centres[99].x], [65.0, 95.0]);
    let speeds: Vec<_> = centres.windows(2).map(|pair| pair[1].x - pair[0].x).collect();
    assert!(speeds.windows(2).all(|pair| pair[1] >= 0.0 && (pair[1] - pair[0]).abs() < 0.3), "{speeds:?}");
    assert!(columns.zip(&centres).all(|(x, centre)| (x - centre.x).abs() < 15.5));

    let pacing = run_through(&rooms, (0..100).map(|tick| 79.8 + 0.4 * (tick % 2) as f32));
    assert!(pacing.iter().all(|centre| centre.x == 65.0));
}

#[test]
fn the_smallest_zone_counts() {
    let zones = [zone(0.0, 200.0, Framing::Bound), zone(90.0, 10.0, Framing::Lock)];
    assert_eq!(run_through(&zones, [91.0].into_iter()), [Vec2::new(95.0, 48.5)]);
}

#[test]
fn behind_the_title_the_view_drifts_about_the_start() {
    let game = std::sync::Arc::new(Game::default());
    let rows = vec![".".repeat(200); 100];
    for (x, y) in [(3, 10), (190, 90)] {
        let text = format!(r#"Level(version: 1, terrain: {rows:?}, entities: {{"s": Start(at: ({x}, {y}))}})"#);
        let mut play = Play::backdrop(Level::parse(&text, &game).unwrap(), game.clone(), 1, &Assets::built_in());
        let (start, first) = (Vec2::new(x as f32, y as f32), play.view());
        assert!(first.contains(start), "{first:?}");
        (0..1800).for_each(|_| _ = play.tick(Buttons::NONE, false));
        let moved = (play.view().min - first.min).abs();
        assert!((10.0..20.0).contains(&moved.x) && moved.y < 0.01, "{moved}");
    }
}

//! The camera's window, smoothing, look-ahead and limits.

use glam::Vec2;
use ledge_format::{CameraRules, Size};
use ledge_stage::camera::{Camera, Subject};

const LEVEL: Size = Size::new(200, 100);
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

//! Matching the names that artists give their tags and files to actions.

use ledge_format::look::Action::{self, *};

#[test]
fn names_are_matched_to_actions_however_they_are_spelled() {
    let actions = [Idle, Walk, Run, Jump, Fall, DoubleJump, WallSlide, Duck, Crawl, WindUp, Die];
    let best = |name: &str| actions.iter().filter_map(|action| Some((action.misfit(name)?, *action))).min();
    let cases: [(&str, Option<Action>); 12] = [
        ("idle", Some(Idle)),
        ("Running", Some(Run)),
        ("walk_right", Some(Walk)),
        ("Hero-Jump (32x32)", Some(Jump)),
        ("jump_fall", Some(Fall)),
        ("DoubleJump", Some(DoubleJump)),
        ("wall jump", Some(WallSlide)),
        ("crouch-walk", Some(Crawl)),
        ("wind-up", Some(WindUp)),
        ("DEATH2", Some(Die)),
        ("rune", None),
        ("", None),
    ];
    for (name, action) in cases {
        assert_eq!(best(name).map(|(_, action)| action), action, "{name}");
    }
    assert!(Walk.misfit("walk_right") < Walk.misfit("walk_left"));
}

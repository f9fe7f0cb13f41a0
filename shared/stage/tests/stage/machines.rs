//! What is seen and heard of machines, projectiles and a game's own types.

use ledge_format::Buttons;
use ledge_project::Assets;
use ledge_sim::EventKind;
use ledge_stage::{
    Show,
    overlay::{self, Shape},
    sound::Cue,
};

use crate::fixture::{VIEW, extent, frame, play, play_until, quads, show, show_of};

fn heard(show: &Show) -> Vec<&'static str> {
    Cue::of_tick(show.world(), show.world().events(), VIEW).into_iter().map(|cue| cue.name).collect()
}

#[test]
fn a_plate_lights_a_lamp_and_opens_a_door_until_it_is_left() {
    let mut show = show(
        r#""p": Plate(at: (4, 9), width: 4, wires: ["l", "d"]), "l": Light(at: (9, 3), radius: 7.5), "d": Door(at: (20, 7), height: 3)"#,
    );
    let look = |sprites: ledge_render::Sprites| {
        (sprites.lights().iter().any(|light| light.radius == 7.5), quads(&sprites, "things/wired-door.png").len())
    };
    let (shut, switched) = (look(frame(&mut show)), |event| matches!(event, EventKind::Switched { .. }));
    assert!(!shut.0 && shut.1 > 2);
    play_until(&mut show, Buttons::RIGHT, switched);
    assert_eq!(heard(&show), ["plate-on", "light-on", "door"]);
    assert_eq!(look(play(&mut show, Buttons::NONE, 40)), (true, 2));
    play_until(&mut show, Buttons::RIGHT, switched);
    assert_eq!(heard(&show), ["plate-off", "light-off", "door-shut"]);
    assert!(look(frame(&mut show)).0, "it fades");
    assert_eq!(look(play(&mut show, Buttons::NONE, 40)), shut);
}

#[test]
fn a_fixed_kind_with_no_figure_is_a_turret_and_its_shot_covers_its_collider() {
    let (kinds, assets) =
        (r#"monsters: {"gun": (movement: Fixed, attack: Projectile, relentless: true)}"#, Assets::built_in());
    let mut show = show_of(r#""m": Monster(kind: "gun", at: (20, 9))"#, kinds, &assets);
    play_until(&mut show, Buttons::NONE, |event| matches!(event, EventKind::Shot { .. }));
    let sprites = play(&mut show, Buttons::NONE, 10);
    let shot = ledge_render::actors::bounds(show.world().projectiles().next().unwrap().bounds);
    assert!(shot.corners().iter().all(|corner| extent(&sprites, "things/projectile.png").contains(*corner)));
    assert!(!quads(&sprites, "figures/turret.png").is_empty() && assets.problems().is_empty());
    let boxes = overlay::colliders(show.world(), VIEW);
    assert!(boxes.iter().any(|shape| matches!(shape, Shape::Box { bounds, .. } if *bounds == shot)));
}

#[test]
fn a_collected_entity_of_the_games_own_is_gone() {
    let mut show =
        show_of(r#""c": Coin(at: (5, 9))"#, r#"entity_types: {"Coin": (effect: Collect)}"#, &Assets::built_in());
    assert_eq!(quads(&frame(&mut show), "things/custom-collect.png").len(), 1);
    let sprites = play_until(&mut show, Buttons::RIGHT, |event| matches!(event, EventKind::CrystalTaken { .. }));
    assert!(quads(&sprites, "things/custom-collect.png").is_empty() && show.effects.particles() > 0);
}

#[test]
fn the_overlay_has_each_wire_in_view() {
    let entities = r#""s": Switch(at: (5, 9), wires: ["l"]), "l": Light(at: (9, 3)),
        "far": Switch(at: (150, 9), wires: ["d"]), "d": Door(at: (155, 8))"#;
    let show = show(entities);
    let wires = overlay::wires(show.world(), show.level(), show.game(), VIEW);
    assert!(matches!(&wires[..], [Shape::Path { points, .. }] if points[1] == glam::vec2(9.5, 3.5)), "{wires:?}");
}

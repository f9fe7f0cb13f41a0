//! Particles, shake, flashes and the iris.

use glam::{Vec2, vec2};
use ledge_format::Buttons;
use ledge_project::Assets;
use ledge_render::{Blend, Mark, Rect, Screen, Triangle};
use ledge_sim::{Cause, Event, EventKind, Vector, Who};
use ledge_stage::effects::{Comfort, Effects, iris};

use crate::fixture::{VIEW, play, play_until, show, show_of};

const SCREEN: Rect = Rect { min: Vec2::ZERO, max: vec2(1280.0, 720.0) };

#[test]
fn an_explosion_is_additive_gives_light_and_ends() {
    let mut show = show_of(
        r#""m": Monster(kind: "mouster", at: (7, 9))"#,
        r#"monsters: {"mouster": (life: 1)}"#,
        &Assets::built_in(),
    );
    let blast = play_until(&mut show, Buttons::FIRE, |event| matches!(event, EventKind::Died { .. }));
    let after = play(&mut show, Buttons::NONE, 120);
    let [blast, after] = [blast, after].map(|sprites| {
        let glowing = sprites.quads().filter(|quad| quad.blend == Blend::Additive).count();
        (glowing, sprites.lights().iter().filter(|light| light.colour.x > 1.5).count())
    });
    assert!(blast.0 > after.0 + 20 && blast.1 > 0, "{blast:?}");
    assert_eq!((after.1, show.effects.particles()), (0, 0));
}

#[test]
fn running_and_jumping_raise_dust_and_standing_does_not() {
    let dust = |buttons| {
        let mut show = show("");
        play(&mut show, buttons, 12);
        show.effects.particles()
    };
    assert_eq!([Buttons::NONE, Buttons::RIGHT, Buttons::JUMP].map(|buttons| dust(buttons) > 0), [false, true, true]);
}

#[test]
fn shake_and_flash_each_obey_their_switch_and_die_away() {
    for (shake, flashing) in [(true, true), (true, false), (false, true), (false, false)] {
        let mut show = show(r#""m": Monster(kind: "mouster", at: (5, 9))"#);
        show.set_comfort(Comfort { shake, flashing });
        let felt = |effects: &Effects| {
            let mut screen = Screen::default();
            effects.draw_flash(SCREEN, &mut screen);
            (effects.shake(1.0) != Vec2::ZERO, !screen.marks.is_empty())
        };
        play_until(&mut show, Buttons::NONE, |event| matches!(event, EventKind::Hurt { .. }));
        assert_eq!(felt(&show.effects), (shake, flashing));
        play(&mut show, Buttons::NONE, 30);
        assert_eq!(felt(&show.effects), (false, false));
    }
}

#[test]
fn events_out_of_sight_cost_nothing_and_a_flood_is_capped() {
    let show = show(r#""m": Monster(kind: "mouster", at: (9, 9))"#);
    let particles = |x| {
        let event =
            Event { kind: EventKind::Died { who: Who::Monster(0), cause: Cause::Spell }, at: Vector::from_f64(x, 9.0) };
        let mut effects = Effects::new(Assets::built_in());
        (0..5).for_each(|_| effects.tick(show.world(), &[event; 1000], VIEW));
        effects.particles()
    };
    assert_eq!([100.0, 10.0].map(particles), [0, 1200]);
}

#[test]
fn the_iris_closes_from_the_corners_to_its_centre() {
    let centre = vec2(300.0, 500.0);
    let covers = |Triangle { corners: [a, b, c], colours, .. }: &Triangle, at: Vec2| {
        let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(at - from));
        colours.iter().all(|colour| colour.w == 1.0)
            && (sides.iter().all(|side| *side > 0.0) || sides.iter().all(|side| *side < 0.0))
    };
    let hidden = |closed| {
        let mut screen = Screen::default();
        iris(SCREEN, centre, closed, &Default::default(), &mut screen);
        [centre + 1.0, vec2(501.0, 403.0), vec2(1279.0, 1.0)].map(|at| {
            screen.marks.iter().any(|mark| match mark {
                Mark::Triangle(triangle) => covers(triangle, at),
                Mark::Panel { bounds, .. } => bounds.contains(at),
                _ => false,
            })
        })
    };
    assert_eq!([0.0, 0.2, 0.8, 1.0].map(hidden), [[false; 3], [false, false, true], [false, true, true], [true; 3]]);
}

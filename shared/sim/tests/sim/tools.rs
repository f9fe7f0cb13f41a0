//! The spell and the decoy.

use ledge_sim::{Cause, EventKind, MonsterState, Vector, Who};

use crate::fixture::*;

fn spell_end(run: &Run) -> f64 {
    let mut events = run.trace.iter().flat_map(|world| world.events());
    events.find(|event| matches!(event.kind, EventKind::SpellEnded { .. })).expect("the spell ends").at.x.to_f64()
}

#[test]
fn a_spell_slows_and_lasts_nine_tiles() {
    let run = Run::new(&hall(20, 1), "").play("1F 60");
    let speeds: Vec<_> =
        run.trace.iter().filter_map(|world| world.spells().next()).map(|spell| spell.velocity.x).collect();
    assert!(speeds.len() > 30 && speeds.is_sorted_by(|a, b| a > b));
    assert_near(spell_end(&run), 10.5, 1e-5);
}

#[test]
fn a_spell_stops_where_its_centre_meets_a_wall() {
    assert_eq!(spell_end(&Run::new("#####. S...#. ######", "").play("1F 60")), 4.0);
    assert_eq!(spell_end(&Run::new(".....S ######", r#""d": Door(at: (1, 0))"#).play("1L 1F 60")), 2.0);
}

#[test]
fn three_spells_kill_a_mouster_and_two_a_hellcat() {
    for (kind, life) in [("mouster", 3), ("hellcat", 2)] {
        let run = Run::new(&hall(9, 0), &monster(kind, (8, 7), "behaviour: Guard")).play("400F");
        let hits =
            run.ticks_of(|kind| matches!(kind, EventKind::Hurt { who: Who::Monster(_), .. } | EventKind::Died { .. }));
        assert_eq!((hits.len(), run.monster().state), (life, MonsterState::Dead));
        assert!(hits.windows(2).all(|pair| pair[1] - pair[0] >= 100));
    }
}

#[test]
fn a_hit_monster_hops_flees_and_returns() {
    let run = Run::new(&hall(30, 0), &monster("mouster", (8, 7), "behaviour: Guard")).play("1F 400");
    assert_eq!(run.states(), ["guard", "hurt", "flee", "search", "guard"]);
    assert!(run.monster_path().iter().any(|(_, y)| *y < 7.5));
    assert!(x_span(&run.monster_path()).1 > 13.0);
    assert_eq!(run.monster_path().last(), Some(&(8.5, 8.0)));
}

#[test]
fn a_decoy_lasts_eight_seconds_and_replaces_the_last() {
    let run = Run::new(&hall(20, 1), "").play("1Y 20R 600Y");
    assert_eq!(run.ticks_of(|kind| kind == EventKind::Died { who: Who::Decoy, cause: Cause::Expired }), [22, 502]);
    assert_eq!(run.trace[20].decoy().unwrap().body.feet.to_f32(), [1.5, 8.0]);
}

#[test]
fn a_monster_takes_the_nearer_of_player_and_decoy_and_three_blows_end_it() {
    let mut run = Run::new(&hall(20, 6), &monster("mouster", (8, 7), "behaviour: Guard")).play("1Y");
    run.world.place_player(Vector::from_f64(4.5, 8.0));
    let run = run.play("150");
    assert_eq!(run.ticks_of(|kind| kind == EventKind::Hurt { who: Who::Decoy, cause: Cause::Blow }).len(), 2);
    assert_eq!(run.ticks_of(|kind| kind == EventKind::Died { who: Who::Decoy, cause: Cause::Blow }).len(), 1);
    assert_eq!(run.player().life, 1.0);
}

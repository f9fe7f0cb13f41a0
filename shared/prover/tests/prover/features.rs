//! Each material, move and kind of monster has a level that is proven with it, and is not without it.

use ledge_format::{Buttons, Game, Level};

use crate::{drawn_in, levels::own_game, proof, prover, stop_after};

pub const DOUBLE_JUMP: &str = "double_jump: (enabled: true)";
pub const WALL_JUMP: &str = "wall_jump: (enabled: true)";
pub const DASH: &str = "dash: (enabled: true)";
pub const STOMP: &str = "stomp: (enabled: true)";
pub const NO_SPELL: &str = "spell: (enabled: false)";
pub const NO_DECOY: &str = "decoy: (enabled: false)";

/// A drawing with its further entities, in a game that says `player` of the player.
#[derive(Clone)]
pub struct Case {
    rows: Vec<String>,
    more: String,
    pub game: Game,
}

pub fn case(player: &str, rows: &[&str], more: &str) -> Case {
    Case { rows: rows.iter().map(ToString::to_string).collect(), more: more.into(), game: own_game(player) }
}

impl Case {
    pub fn level(&self) -> Level {
        drawn_in(&self.game, &self.rows.iter().map(String::as_str).collect::<Vec<_>>(), &self.more)
    }

    pub fn with_player(&self, player: &str) -> Self {
        Self { game: own_game(player), ..self.clone() }
    }

    /// With each of `glyphs` in the drawing turned into `by`.
    pub fn repainted(&self, glyphs: &str, by: &str) -> Self {
        Self {
            rows: self.rows.iter().map(|row| row.replace(|glyph| glyphs.contains(glyph), by)).collect(),
            ..self.clone()
        }
    }

    pub fn with_entities(&self, more: &str) -> Self {
        Self { more: more.into(), ..self.clone() }
    }

    /// All the buttons of its proof, which must be unhurt.
    #[track_caller]
    pub fn is_proven(&self) -> Buttons {
        let proof = proof(&self.level(), &self.game);
        assert_eq!(proof.hits, 0);
        proof.replay.ticks().fold(Buttons::NONE, |all, buttons| all | buttons)
    }

    /// The verdict of a short search, in words.
    pub fn verdict(&self) -> String {
        prover(&self.level(), &self.game).verdict(None, &stop_after(8000)).to_string()
    }

    #[track_caller]
    pub fn is_impossible(&self) {
        assert!(self.verdict().starts_with("impossible"), "{}", self.verdict());
    }

    #[track_caller]
    pub fn is_not_proven(&self) {
        assert!(!self.verdict().starts_with("proven"), "{}", self.verdict());
    }
}

/// Two floors with a gap between them, the second `rise` higher, and `glyph` as the top of the first.
pub fn gap_and_ledge(player: &str, gap: usize, rise: usize, glyph: &str, more: &str) -> Case {
    let row = |near: &str, far: &str| format!("{near:.<10}{}{far:.>6}", ".".repeat(gap));
    let far = |height: usize| match height {
        _ if height == rise + 1 => "E",
        _ if height <= rise => "######",
        _ => "",
    };
    let above = (1..=rise + 1).rev().map(|height| row(if height == 1 { "S" } else { "" }, far(height)));
    let rows: Vec<_> = above.chain([row(&glyph.repeat(10), "######")]).collect();
    case(player, &rows.iter().map(String::as_str).collect::<Vec<_>>(), more)
}

#[test]
fn slopes_are_walked_where_steps_are_too_high_to_jump() {
    let hill = case("jump_height: 0.5", &["........E", "....([###", ".../#####", "S./######", "#########"], "");
    assert!(!hill.is_proven().contains(Buttons::JUMP));
    hill.repainted("/([", "#").is_impossible();
}

#[test]
fn a_slope_lifts_a_jump_onto_a_ledge() {
    let ramp = case("", &["........E", "......###", "......###", "......###", "S..../###", "#########"], "");
    ramp.is_proven();
    ramp.repainted("/", ".").is_impossible();
}

#[test]
fn ice_keeps_the_speed_of_a_run_for_a_slide_under_a_low_roof() {
    // On rock a crawl is too slow for the door.
    let rows = [
        "####################",
        "..........########..",
        "..........########..",
        "S..................E",
        "IIIIIIIIIIIIIIIIIIII",
    ];
    let more = r#""door": Door(at: (18, 1), height: 3), "switch": Switch(at: (8, 3), wires: ["door"], time: 2.5)"#;
    let slide = case(&format!("body: (0.6, 1.6), {NO_SPELL}"), &rows, more);
    slide.is_proven();
    slide.repainted("I", "#").is_not_proven();
}

#[test]
fn small_floes_of_ice_are_crossed() {
    case("", &["S.........................E", "III.....II.....I.....II...I"], "").is_proven();
}

#[test]
fn a_conveyor_lengthens_a_jump() {
    let belt = gap_and_ledge("", 12, 0, "R", "");
    belt.is_proven();
    belt.repainted("R", "#").is_impossible();
}

#[test]
fn a_floor_that_crumbles_is_a_bridge_and_a_way_down() {
    let bridge = case("", &["S.......................E", "##.....X.....X.....X....#"], "");
    bridge.is_proven();
    bridge.repainted("X", ".").is_impossible();
    let trapdoor = case("", &["S.......", "####XX##", "####XX##", "........", "E.......", "########"], "");
    trapdoor.is_proven();
    trapdoor.repainted("X", "#").is_impossible();
}

#[test]
fn the_spell_breaks_a_way_through_bricks() {
    let rows =
        ["##############", "...BB....##...", "...BB....BB...", "...BB....##...", "S..BB....##..E", "##############"];
    let bricks = case("", &rows, "");
    assert!(bricks.is_proven().contains(Buttons::FIRE));
    bricks.with_player(NO_SPELL).is_impossible();
}

#[test]
fn lava_is_jumped_and_embers_cost_a_hit() {
    let pool = |width: usize, glyph: &str| {
        let rows =
            [format!("S...{}..E", ".".repeat(width)), format!("####{}###", glyph.repeat(width)), "#".repeat(width + 7)];
        case("", &rows.each_ref().map(String::as_str), "")
    };
    pool(6, "~").is_proven();
    pool(12, "~").is_impossible();
    pool(4, "&").is_proven();
    assert!(pool(12, "&").verdict().starts_with("proven with damage"));
}

#[test]
fn spikes_that_face_any_way_are_got_past() {
    let rows = [
        "####################",
        "...vvvvvv...........",
        "....................",
        "............<#>.....",
        "S...........<#>....E",
        "#####..#############",
    ];
    let passage = case("", &rows, "");
    passage.is_proven();
    case("", &["#######", "...<...", "S..<..E", "#######"], "").is_impossible();
    case("", &["#######", "...>...", "S..>..E", "#######"], "").is_impossible();
    case("", &["#######", "S..v..E", "#######"], "").is_impossible();
}

#[test]
fn a_double_jump_goes_higher_and_further() {
    for (gap, rise) in [(0, 5), (12, 0), (7, 4)] {
        let level = gap_and_ledge(DOUBLE_JUMP, gap, rise, "#", "");
        level.is_proven();
        level.with_player("").is_impossible();
    }
    gap_and_ledge(DOUBLE_JUMP, 0, 6, "#", "").is_impossible();
    gap_and_ledge(DOUBLE_JUMP, 17, 0, "#", "").is_impossible();
    gap_and_ledge("double_jump: (enabled: true, jumps: 3)", 0, 10, "#", "").is_proven();
}

#[test]
fn wall_jumps_climb_a_shaft_and_a_single_wall_if_the_tuning_allows() {
    let weak = "wall_jump: (enabled: true, push_time: 0.5)";
    let mut rows = vec!["..#.....E"];
    rows.extend(["..#...###"; 14].into_iter().chain(["......###", "S.....###", "#########"]));
    let shaft = case(weak, &rows, "");
    shaft.is_proven();
    shaft.with_player("").is_impossible();

    let wall = gap_and_ledge(WALL_JUMP, 0, 14, "#", "");
    wall.is_proven();
    wall.with_player(weak).is_not_proven();
    gap_and_ledge(WALL_JUMP, 22, 0, "#", "").is_impossible();
}

#[test]
fn a_dash_goes_further_and_under_a_low_roof() {
    let far = gap_and_ledge(DASH, 11, 0, "#", "");
    assert!(far.is_proven().contains(Buttons::DASH));
    far.with_player("").is_impossible();
    gap_and_ledge(DASH, 18, 0, "#", "").is_impossible();
    gap_and_ledge(DASH, 0, 4, "#", "").is_impossible();

    let slot = case(DASH, &["############", "S..........E", "####....####"], "");
    slot.is_proven();
    slot.with_player("").is_not_proven();
}

#[test]
fn a_dash_is_mixed_with_the_other_moves() {
    let far = gap_and_ledge(&format!("{DASH}, {DOUBLE_JUMP}"), 17, 0, "#", "");
    far.is_proven();
    far.with_player(DASH).is_not_proven();
    far.with_player(DOUBLE_JUMP).is_impossible();

    // Up a wall, and from under the roof back over a gap to a shelf.
    let mut rows = vec!["#############", "............#", "E...........#", "====........#"];
    rows.extend(["............#"; 8].into_iter().chain(["..........S.#", "..........###"]));
    let shelf = case(&format!("{DASH}, {WALL_JUMP}"), &rows, "");
    shelf.is_proven();
    shelf.with_player(WALL_JUMP).is_not_proven();
    shelf.with_player(DASH).is_impossible();
}

#[test]
fn a_stomp_reaches_a_ledge_and_crosses_a_gap() {
    let beetle = gap_and_ledge(STOMP, 0, 4, "#", r#""beetle": Monster(kind: "beetle", at: (7, 4), range: (3, 9))"#);
    beetle.is_proven();
    beetle.with_player("").is_not_proven();
    beetle.with_entities("").is_impossible();
    gap_and_ledge(STOMP, 0, 9, "#", r#""beetle": Monster(kind: "beetle", at: (7, 9))"#).is_impossible();

    let bats = r#""a": Monster(kind: "bat", at: (15, 0), path: [(15, 1)]), "b": Monster(kind: "bat", at: (20, 1), path: [(23, 1)])"#;
    let bridge = gap_and_ledge(STOMP, 18, 0, "#", bats);
    bridge.is_proven();
    bridge.with_player("").is_impossible();
}

#[test]
fn shots_and_a_spawners_brood_are_got_past_unhurt() {
    let rows = [
        "######################",
        "......................",
        "......................",
        "S....................E",
        "######################",
    ];
    let cannon = case(NO_SPELL, &rows, r#""cannon": Monster(kind: "cannon", at: (14, 3))"#);
    assert!(cannon.is_proven().contains(Buttons::JUMP));
    let nest = cannon.with_entities(r#""nest": Spawner(kind: "beetle", at: (14, 3), interval: 0.8, limit: 5)"#);
    assert!(nest.is_proven().contains(Buttons::JUMP));
}

#[test]
fn a_spawner_supplies_the_monster_to_stomp() {
    let nest = gap_and_ledge(STOMP, 0, 4, "#", r#""nest": Spawner(kind: "beetle", at: (8, 4), limit: 1)"#);
    nest.is_proven();
    nest.with_entities("").is_impossible();
}

#[test]
fn own_types_bounce_hurt_and_heal() {
    let pad = gap_and_ledge("", 0, 8, "#", r#""pad": Pad(at: (7, 8))"#);
    pad.is_proven();
    pad.with_entities("").is_impossible();
    gap_and_ledge("", 0, 11, "#", r#""pad": Pad(at: (7, 11))"#).is_impossible();

    // Six fires in a tunnel take more than a life.
    let fires: String = (1..=6).map(|number| format!(r#""fire-{number}": Fire(at: ({}, 1)), "#, 6 * number)).collect();
    let (wall, tunnel) = ("#".repeat(42), format!("S{}E", ".".repeat(40)));
    let tunnel = case(
        "invulnerable_time: 0.5, knock_back_speed: 0, knock_back_height: 0, stun_time: 0, run_speed: 5",
        &[&wall, &tunnel, &wall],
        &fires,
    );
    tunnel.is_not_proven();
    let healed = tunnel.with_entities(&format!(r#"{fires} "heart": Heart(at: (21, 1))"#)).level();
    let mut world = ledge_sim::World::new(&healed, &tunnel.game, ledge_sim::DEFAULT_SEED).unwrap();
    let verdict = prover(&healed, &tunnel.game).verdict(None, &stop_after(100_000));
    verdict.proof().unwrap().replay.ticks().for_each(|buttons| _ = world.step(buttons));
    assert_eq!((world.outcome().name(), verdict.proof().unwrap().hits), ("won", 6));
}

#[test]
fn with_the_spell_and_the_decoy_off_neither_button_is_pressed() {
    let rows = ["..............................", "S.......m.......m.......m....E", "##############################"];
    let used = case(&format!("{NO_SPELL}, {NO_DECOY}"), &rows, "").is_proven();
    assert!(!used.contains(Buttons::FIRE) && !used.contains(Buttons::DECOY));
}

//! Random games, levels and inputs.

use ledge_format::{
    Buttons, Game, Level,
    rules::{MonsterKind, PlayerRules},
    schema::{Bounds, FieldType, Kind, Value},
};
use proptest::{collection::vec, prelude::*};

use crate::{fixture::*, machines::TYPES, materials::MATERIALS, moves::ALL_MOVES};

pub const WIDTH: i32 = 24;
pub const HEIGHT: i32 = 14;
const MOST_ENTITIES: usize = 20;

/// Either end of the range, or a number between that is more often small than large.
fn number_within(bounds: &Bounds) -> impl Strategy<Value = f64> + use<> {
    let Bounds { min, max, .. } = *bounds;
    prop_oneof![1 => Just(min), 1 => Just(max), 4 => (0.0..1.0f64).prop_map(move |share| min + (max - min) * share.powi(3))]
}

/// Any value that a file may hold. It follows the schema, so a new rule is tested without being named here.
fn any_value(kind: &Kind, usual: &Value) -> BoxedStrategy<Value> {
    let changed = match (kind, usual) {
        (Kind::Number(bounds), _) => number_within(bounds).prop_map(Value::Number).boxed(),
        (Kind::Whole(bounds), _) => number_within(bounds).prop_map(|number| Value::Whole(number as i64)).boxed(),
        (Kind::Pair(bounds), _) => (number_within(bounds), number_within(bounds))
            .prop_map(|(x, y)| Value::Pair(ledge_format::Pair::new(x, y)))
            .boxed(),
        (Kind::Flag, _) => any::<bool>().prop_map(Value::Flag).boxed(),
        (Kind::Choice(names), _) => prop::sample::select(names.clone()).prop_map(Value::Choice).boxed(),
        (Kind::Record(schema), Value::Record(usual)) => {
            let fields = schema.fields.iter().zip(usual.iter());
            let fields: Vec<_> =
                fields.map(|(field, (_, usual))| (Just(field.name.clone()), any_value(&field.kind, usual))).collect();
            return fields.prop_map(|fields| Value::Record(fields.into_iter().collect())).boxed();
        }
        _ => Just(usual.clone()).boxed(),
    };
    prop_oneof![Just(usual.clone()), changed].boxed()
}

pub fn any_rules<T: FieldType + Default + std::fmt::Debug>() -> impl Strategy<Value = T> {
    any_value(&T::kind(), &T::default().to_value())
        .prop_map(|value| T::from_value(&value).expect("it follows the schema"))
}

/// A game with every move, and a material, kind or type for each effect.
pub fn furnished_game() -> Game {
    let kinds = r#"monsters: {
        "bat": (movement: Fly, attack: Contact),
        "wasp": (movement: Fly, attack: Projectile, projectile: (aimed: true)),
        "cannon": (movement: Fixed, attack: Projectile, relentless: true),
    }"#;
    game(&format!("lives: 0, {ALL_MOVES}, {MATERIALS}, {TYPES}, {kinds}"))
}

pub fn any_game() -> impl Strategy<Value = Game> {
    (any_rules::<PlayerRules>(), any_rules::<MonsterKind>(), any::<bool>()).prop_map(|(player, kind, is_tuned)| {
        let mut game = furnished_game();
        game.player = if is_tuned { player } else { game.player };
        game.monsters.insert("odd".into(), kind);
        game
    })
}

fn any_cell() -> impl Strategy<Value = (i32, i32)> {
    prop_oneof![30 => (0..WIDTH, 0..HEIGHT), 1 => (-32_768..=32_768, -32_768..=32_768)]
}

fn scattered(glyphs: &str) -> impl Strategy<Value = String> + use<> {
    let glyph = prop::sample::select(glyphs.chars().collect::<Vec<_>>());
    let rows = vec(vec(glyph, WIDTH as usize).prop_map(String::from_iter), HEIGHT as usize - 1);
    rows.prop_map(|rows| format!("{} {}", rows.join(" "), "#####.######".repeat(2)))
}

/// Unbroken ground of slopes and flats, clear of the top and the bottom.
pub fn any_hills() -> impl Strategy<Value = String> {
    let pieces = vec![("#", 0, 0), ("=", 0, 0), ("/", -1, -1), ("`", 0, 1), ("([", -1, -1), ("])", 0, 1)];
    vec(prop::sample::select(pieces), WIDTH as usize).prop_map(|pieces| {
        let (mut tops, mut level) = (Vec::new(), HEIGHT - 3);
        for (glyphs, row, change) in pieces {
            let (glyphs, row, change) =
                if (9..HEIGHT).contains(&(level + change)) { (glyphs, row, change) } else { ("#", 0, 0) };
            tops.extend(glyphs.chars().map(|glyph| (glyph, level + row)));
            level += change;
        }
        let cell = |y: i32, (glyph, top): &(char, i32)| {
            if y == *top {
                *glyph
            } else if y < *top {
                '.'
            } else {
                '#'
            }
        };
        (0..HEIGHT).map(|y| tops[..WIDTH as usize].iter().map(|top| cell(y, top)).collect::<String>() + " ").collect()
    })
}

/// Terrain that stays as it is and carries nothing.
pub fn any_still_terrain() -> impl Strategy<Value = String> {
    prop_oneof![
        scattered("....................###C==^H%"),
        scattered("..............................###=/`([])/`v<>^HLAKI"),
        any_hills()
    ]
}

fn any_terrain() -> impl Strategy<Value = String> {
    prop_oneof![3 => any_still_terrain(), 2 => scattered("........................................##=/`([])<H123456BBRMMXVA")]
}

fn any_machine() -> impl Strategy<Value = String> {
    let needs = prop::sample::select(vec!["Any", "All", "Off"]);
    let kind = prop::sample::select(vec!["hellcat", "bat", "odd"]);
    let wires = vec((0..MOST_ENTITIES).prop_map(|id| id.to_string()), 0..6);
    (0..7, any_cell(), wires, needs, kind, any::<bool>(), 0.1..2.0).prop_map(
        |(which, at, wires, needs, kind, flag, time)| match which {
            0 => format!("Switch(at: {at:?}, wires: {wires:?}, once: {flag})"),
            1 => format!("Switch(at: {at:?}, wires: {wires:?}, on: {flag}, time: {time:?})"),
            2 => format!("Plate(at: {at:?}, wires: {wires:?}, width: 5, hold: {time:?})"),
            3 => format!("Trigger(at: {at:?}, wires: {wires:?}, size: (5, 9), stays_on: {flag})"),
            4 => format!("Bell(at: {at:?}, wires: {wires:?})"),
            5 => format!("Door(at: {at:?}, height: 5, needs: {needs})"),
            _ => format!("Spawner(at: {at:?}, kind: {kind:?}, interval: {time:?}, needs: {needs}, behaviour: Wander)"),
        },
    )
}

fn any_entity() -> impl Strategy<Value = String> {
    let kind = prop::sample::select(vec!["mouster", "hellcat", "odd", "odd", "bat", "wasp", "cannon"]);
    let behaviour = prop::sample::select(vec!["Patrol", "Wander", "Guard"]);
    let plain = prop::sample::select(vec![
        "Crystal",
        "Key",
        "Door",
        "Checkpoint",
        "Checkpoint",
        "Coin",
        "Saw",
        "Heart",
        "Drum",
    ]);
    let speed = number_within(&Bounds { min: 0.0, max: 60.0, unit: "" });
    let mover = (any_cell(), (1..5, 1..4), vec(any_cell(), 0..4), speed, any::<[bool; 2]>(), 0.0..1.0);
    prop_oneof![
        3 => (kind, any_cell(), behaviour, vec(any_cell(), 0..3), any::<bool>()).prop_map(|(kind, at, how, path, looping)| format!(
            "Monster(kind: {kind:?}, at: {at:?}, behaviour: {how}, path: {path:?}, looping: {looping})"
        )),
        4 => any_machine(),
        2 => (plain, any_cell()).prop_map(|(name, at)| format!("{name}(at: {at:?})")),
        1 => (any_cell(), 3..=128).prop_map(|(at, height)| format!("Spring(at: {at:?}, height: {height})")),
        2 => mover.prop_map(|(at, size, path, speed, [looping, one_way], share)| format!(
            "Mover(at: {at:?}, size: {size:?}, path: {path:?}, speed: {speed:?}, looping: {looping}, one_way: {one_way}, \
             pause: {share:?}, phase: {share:?})"
        )),
    ]
}

pub fn any_level() -> impl Strategy<Value = Level> {
    (any_terrain(), any_cell(), vec(any_entity(), 0..MOST_ENTITIES)).prop_map(|(terrain, start, entities)| {
        let entities: String =
            entities.iter().enumerate().map(|(id, entity)| format!(r#""{id}": {entity},"#)).collect();
        level_in(&terrain, &format!(r#"{entities} "start": Start(at: {start:?})"#), &furnished_game())
    })
}

pub fn any_inputs() -> impl Strategy<Value = Vec<Buttons>> {
    let ticks = |(count, bits)| std::iter::repeat_n(Buttons::from_bits(bits), count);
    vec((1..25usize, any::<u8>()), 30).prop_map(move |runs| runs.into_iter().flat_map(ticks).collect())
}

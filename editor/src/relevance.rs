//! Which fields of a record have any effect, given its others. Forms and handles offer only those.

use ledge_format::{
    Game,
    entity::{Behaviour, CustomField, CustomKind, CustomType, Effect, Monster, Spawner},
    rules::{Attack, MonsterKind, Movement},
    schema::{Fields, Record, Schema, Value},
};

/// Whether the field `name` applies in `record`, which follows `schema`.
pub fn applies(schema: &Schema, name: &str, record: &Fields, game: &Game) -> bool {
    fn judge<R: Record>(schema: &Schema, record: &Fields, rule: impl FnOnce(R) -> bool) -> Option<bool> {
        std::ptr::eq(schema, &**R::schema()).then(|| R::from_fields(record)).flatten().map(rule)
    }
    if record.get("enabled") == Some(&Value::Flag(false)) && schema.name.ends_with("Rules") {
        return name == "enabled";
    }
    let movement = |kind: &str| game.monsters.get(kind).map_or(Movement::Walk, |kind| kind.movement);
    None.or_else(|| judge(schema, record, |kind| in_kind(name, &kind, game)))
        .or_else(|| judge(schema, record, |declared| in_type(name, &declared)))
        .or_else(|| judge(schema, record, |field| in_field(name, &field)))
        .or_else(|| judge(schema, record, |monster: Monster| in_monster(name, movement(&monster.kind), &monster)))
        .or_else(|| {
            judge(schema, record, |Spawner { kind, behaviour, path, .. }| {
                in_monster(name, movement(&kind), &Monster { behaviour, path, ..Monster::default() })
            })
        })
        .unwrap_or(true)
}

fn in_kind(name: &str, kind: &MonsterKind, game: &Game) -> bool {
    let (moves, sees) = (kind.movement != Movement::Fixed, kind.sight_ahead > 0.0);
    match name {
        "walk_speed" | "wander_speed" | "wander_time" | "chase_speed" => moves,
        "leap_speed" | "jump_height" | "drop_height" => kind.movement == Movement::Walk,
        "sight_behind" | "sight_height" => sees,
        "search_time" => sees && moves,
        "attack_box" | "attack_offset" => kind.attack == Attack::Blow,
        "projectile" => kind.attack == Attack::Projectile,
        "relentless" | "wind_up" | "strike_time" | "recover_time" => kind.attack != Attack::Contact,
        "damage" => kind.attack != Attack::Contact || kind.contact_damage == 0.0,
        "stompable" => game.player.stomp.enabled,
        _ => true,
    }
}

/// A range or a path that is there stays on offer, so that it can be taken away.
fn in_monster(name: &str, movement: Movement, monster: &Monster) -> bool {
    let patrols = monster.behaviour == Behaviour::Patrol && movement != Movement::Fixed;
    match name {
        "behaviour" => movement != Movement::Fixed,
        "range" => monster.range.is_some() || (patrols && (movement == Movement::Walk || monster.path.is_empty())),
        "path" => !monster.path.is_empty() || (patrols && movement == Movement::Fly),
        "looping" => !monster.path.is_empty(),
        _ => true,
    }
}

fn in_type(name: &str, declared: &CustomType) -> bool {
    match name {
        "amount" => matches!(declared.effect, Effect::Hurt | Effect::Heal),
        "bounce_height" => declared.effect == Effect::Bounce,
        _ => true,
    }
}

fn in_field(name: &str, field: &CustomField) -> bool {
    match name {
        "min" | "max" => field.kind == CustomKind::Number,
        "choices" => field.kind == CustomKind::Choice,
        "default" => field.default.is_some() || !matches!(field.kind, CustomKind::Point | CustomKind::Reference),
        _ => true,
    }
}

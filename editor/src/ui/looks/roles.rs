//! Everything that a game can give a sprite of its own.

use std::collections::BTreeSet;

use ledge_format::{
    Game, Name,
    entity::Effect,
    look::Action::{self, *},
    rules::{Attack as Harm, Movement},
};

use crate::names::{self, KEY_COLOURS};

/// One thing to dress.
pub struct Role {
    /// Its key among the game's sprites.
    pub key: Name,
    pub label: String,
    /// The heading that it is listed under.
    pub group: &'static str,
    /// What it can be seen doing.
    pub actions: &'static [Action],
}

const HERO: &[Action] =
    &[Idle, Run, Walk, Jump, Fall, Land, DoubleJump, WallSlide, Dash, Stomp, Duck, Crawl, Climb, Cast, Hurt, Die, Win];
const DECOY: &[Action] = &[Idle, Jump, Fall, Land, Die];
const MONSTER: &[Action] = &[Idle, Walk, Run, Fly, Jump, Fall, Land, Search, WindUp, Attack, Hurt, Die];
const WALKER: &[Action] = &[Idle, Walk, Run, Jump, Fall, Land, Search, WindUp, Attack, Hurt, Die];
const FLYER: &[Action] = &[Idle, Fly, Search, WindUp, Attack, Hurt, Die];
const FIXED: &[Action] = &[Idle, Search, WindUp, Attack, Hurt, Die];
const STILL: &[Action] = &[Idle];
const SWITCHED: &[Action] = &[Idle, Active];

const THINGS: [(&str, &[Action]); 13] = [
    ("Crystal", STILL),
    ("Exit", SWITCHED),
    ("Start", STILL),
    ("Entrance", STILL),
    ("Checkpoint", SWITCHED),
    ("Spring", SWITCHED),
    ("Sign", SWITCHED),
    ("Key", STILL),
    ("Door", SWITCHED),
    ("Switch", SWITCHED),
    ("Plate", SWITCHED),
    ("Spawner", SWITCHED),
    ("Light", &[Idle, Off]),
];
const EFFECTS: [(&str, &str); 35] = [
    ("jump", "Jump dust"),
    ("land", "Landing dust"),
    ("run", "Running dust"),
    ("air-jump", "Double jump"),
    ("wall-jump", "Wall jump"),
    ("wall-slide", "Wall slide"),
    ("dash", "Dash"),
    ("dash-trail", "Dash's trail"),
    ("stomp", "Stomp"),
    ("bump", "Bumped head"),
    ("bounce", "Bounce"),
    ("cast", "Casting"),
    ("spell-trail", "Spell's trail"),
    ("spell-end", "Spell's end"),
    ("shot", "Monster's shot"),
    ("shot-trail", "Projectile's trail"),
    ("shot-end", "Projectile's end"),
    ("strike", "Monster's blow"),
    ("hit", "Hit"),
    ("explosion", "Monster's death"),
    ("death", "Hero's death"),
    ("respawn", "Respawn"),
    ("decoy", "Decoy comes or goes"),
    ("pickup", "Pickup"),
    ("heal", "Healing"),
    ("checkpoint", "Checkpoint lit"),
    ("door", "Door moves"),
    ("locked", "Door is locked"),
    ("switch", "Switch flips"),
    ("spawn", "Monster is released"),
    ("crack", "Terrain cracks"),
    ("crumble", "Terrain crumbles"),
    ("break", "Terrain breaks"),
    ("regrow", "Terrain grows back"),
    ("win", "Level won"),
];
const MARKS: [(&str, &str, &[Action]); 7] = [
    ("mark", "All marks", STILL),
    ("mark/noticed", "Has noticed", STILL),
    ("mark/searching", "Is searching", STILL),
    ("mark/danger", "Warning of a blow", STILL),
    ("mark/blow", "The blow", STILL),
    ("mark/life", "Life left", &[Idle, Off]),
    ("mark/timer", "Time running out", STILL),
];
const HUD: [(&str, &str, &[Action]); 6] = [
    ("hud/heart", "Heart", &[Idle, Half, Off]),
    ("hud/life", "Lives", STILL),
    ("hud/crystal", "Collected", STILL),
    ("hud/key", "Key held", STILL),
    ("hud/decoy", "Decoy ready", STILL),
    ("hud/pointer", "Menu pointer", STILL),
];

/// The roles of a game in the order of the list, with any further `colours` of keys.
pub fn roles(game: &Game, colours: &BTreeSet<Name>) -> Vec<Role> {
    let mut roles = Vec::new();
    let mut add = |group, key: &str, label: &str, actions| {
        roles.push(Role { key: key.into(), label: label.into(), group, actions })
    };
    add("Player", "hero", "Hero", HERO);
    add("Player", "decoy", "Decoy", DECOY);
    add("Player", "spell", "Spell", STILL);
    add("Monsters", "monster", "All monsters", MONSTER);
    add("Monsters", "projectile", "All projectiles", STILL);
    for (name, kind) in &game.monsters {
        let actions = match kind.movement {
            Movement::Walk => WALKER,
            Movement::Fly => FLYER,
            Movement::Fixed => FIXED,
        };
        add("Monsters", &format!("monster/{name}"), &names::label(name), actions);
        if kind.attack == Harm::Projectile {
            add("Monsters", &format!("projectile/{name}"), &format!("{}'s projectile", names::label(name)), STILL);
        }
    }
    THINGS.iter().for_each(|(name, actions)| add("Things", &format!("entity/{name}"), name, actions));
    add("Things", "entity/Mover", "Mover", SWITCHED);
    add("Things", "entity/Mover/one-way", "One-way mover", SWITCHED);
    add("Things", "track", "Mover's track", STILL);
    for (name, own) in &game.entity_types {
        let actions = if matches!(own.effect, Effect::Bounce | Effect::Signal) { SWITCHED } else { STILL };
        add("Your own types", &format!("entity/{name}"), name, actions);
    }
    let further = colours.iter().map(|colour| &**colour).filter(|colour| !KEY_COLOURS.contains(colour));
    for colour in KEY_COLOURS.into_iter().chain(further) {
        add("By colour", &format!("entity/Key/{colour}"), &format!("{} key", names::label(colour)), STILL);
        add("By colour", &format!("entity/Door/{colour}"), &format!("{} door", names::label(colour)), SWITCHED);
    }
    add("Effects", "effect", "All effects", STILL);
    EFFECTS.iter().for_each(|(name, label)| add("Effects", &format!("effect/{name}"), label, STILL));
    MARKS.iter().for_each(|(key, label, actions)| add("Marks", key, label, actions));
    HUD.iter().for_each(|(key, label, actions)| add("HUD", key, label, actions));

    let others: Vec<_> = game.look.sprites.keys().filter(|key| roles.iter().all(|role| role.key != **key)).collect();
    roles.extend(others.into_iter().map(|key| Role {
        key: key.clone(),
        label: key.to_string(),
        group: "Others in game.ron",
        actions: MONSTER,
    }));
    roles
}

/// The key of the sprite that shows `role`: its own, a wider role's, or that of what it stands for.
pub fn worn<'a>(game: &'a Game, role: &str) -> Option<&'a Name> {
    let figure = role.strip_prefix("monster/").and_then(|kind| game.monsters.get(kind)?.figure.as_ref());
    let borrowed = figure.filter(|_| !game.look.sprites.contains_key(role)).map(|figure| format!("monster/{figure}"));
    let others: &[&str] = match role {
        "decoy" | "hud/life" => &["hero"],
        "hud/decoy" => &["decoy", "hero"],
        "hud/crystal" => &["entity/Crystal"],
        "hud/key" => &["entity/Key"],
        _ => &[],
    };
    [borrowed.as_deref().unwrap_or(role)].iter().chain(others).find_map(|role| Some(game.look.sprite(role)?.0))
}

/// What the designer calls an action of that role.
pub fn action_name(role: &str, action: Action) -> String {
    let is_door = role.starts_with("entity/Door");
    match action {
        Idle if is_door => "Shut".into(),
        Active if is_door => "Open".into(),
        Idle if matches!(role, "hud/heart" | "mark/life") => "Full".into(),
        Off if matches!(role, "hud/heart" | "mark/life") => "Empty".into(),
        Idle if matches!(role, "entity/Switch" | "entity/Plate") => "Off".into(),
        Active if matches!(role, "entity/Switch" | "entity/Plate") => "On".into(),
        DoubleJump => "Double jump".into(),
        WallSlide => "Wall slide".into(),
        WindUp => "Wind-up".into(),
        _ => format!("{action:?}"),
    }
}

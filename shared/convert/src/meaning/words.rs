//! The words by which games name what is solid, deadly or alive.

use ledge_format::schema::{Table, Value};

use super::Role;

const BACKGROUND: &str = "background bg back backdrop behind deco decor decoration decorative detail shadow shading sky \
    parallax scenery foliage prop nocollision nocollide nonsolid passable visual fondo";
const FOREGROUND: &str = "foreground fg front above overlay overhead";
/// They say that something blocks, where those of [`GROUND`] only suggest it.
const COLLISION: &str = "collision collide collider collidable colision colisione solid block blocked blocker blocking \
    obstacle impassable nonpassable unwalkable physic bound boundary barrier hitbox slope ramp kollision";
const GROUND: &str = "ground terrain wall floor dirt stone rock brick land earth ceiling suelo";
const PLATFORM: &str = "platform plataforma plateforme ledge bridge";
const WATER: &str = "water liquid sea river";

/// Each role's words. Where a name has several, the first row wins: a `PlayerDeathZone` is no start.
const ROLES: [(Role, &str); 16] = [
    (Role::Mover, "moving mover elevator lift"),
    (Role::OneWay, "oneway jumpthrough jumpthru passthrough dropthrough fallthrough semisolid shelf plank"),
    (Role::Spikes, "spike thorn"),
    (Role::Deadly, "lava magma acid kill killer death dead deadly lethal fatal pit poison toxic donttouch"),
    (Role::Ladder, "ladder climb climbable vine rope escalera"),
    (
        Role::Monster,
        "enemy enemie enemigo monster mob foe baddie badguy boss slime zombie goblin skeleton bat goomba koopa snail \
        spider ghost crab bee orc rat snake creature blob",
    ),
    (Role::Spikes, "hazard danger dangerous damage hurt harm harmful trap saw bomb"),
    (Role::Checkpoint, "checkpoint savepoint save saver respawn"),
    (Role::Exit, "exit goal finish end endpoint nextlevel win victory"),
    (Role::Key, "key"),
    (
        Role::Pickup,
        "coin gem diamond star pickup collectible collectable item fruit cherry cherrie apple banana treasure ring \
        crystal heart potion powerup bonus jewel moneda",
    ),
    (Role::Spring, "spring springboard trampoline bounce bouncer bouncy jumppad"),
    (Role::Start, "player hero spawn spawnpoint start startpoint startpos character protagonist jugador"),
    (Role::Sign, "sign signpost"),
    (Role::Ice, "ice icy slippery"),
    (Role::Cover, "cover hiding hideout"),
];

/// Fields whose value says what kind of thing something is.
const KIND_FIELDS: &str = "type class kind material category tag body collision collider physic terrain role data";
/// A shorter word turns up inside others by chance.
const SHORTEST_PART: usize = 6;

/// A name taken apart: `PlayerSpawn_02` has the words `player` and `spawn`.
pub(crate) struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let mut words = vec![String::new()];
        let characters: Vec<char> = name.chars().take(200).filter(|c| !matches!(c, '\'' | '’')).collect();
        for (at, &character) in characters.iter().enumerate() {
            let is_lower = |at: usize| characters.get(at).is_some_and(|c| c.is_lowercase());
            if !character.is_alphabetic()
                || (character.is_uppercase() && (is_lower(at.wrapping_sub(1)) || is_lower(at + 1)))
            {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut().filter(|_| character.is_alphabetic()) {
                word.extend(character.to_lowercase());
            }
        }
        words.retain(|word| !word.is_empty());
        Self(words)
    }

    /// Whether it has one of the words of a list, in the plural, split in two or run together with another.
    pub fn has(&self, list: &str) -> bool {
        let is = |found: &str, word: &str| found == word || found.strip_suffix('s') == Some(word);
        list.split_ascii_whitespace().any(|word| {
            let is_split = |pair: &[String]| word.strip_prefix(&pair[0]).is_some_and(|rest| is(&pair[1], rest));
            // `background` is no ground, and `impassable` is not passable.
            let is_part = |found: &str| {
                word.len() >= SHORTEST_PART
                    && (found.starts_with(word) || (!matches!(word, "ground" | "passable") && found.contains(word)))
            };
            self.0.iter().any(|found| is(found, word) || is_part(found)) || self.0.windows(2).any(is_split)
        })
    }

    pub fn is_background(&self) -> bool {
        self.has(BACKGROUND) && !self.has("nonpassable")
    }

    pub fn is_foreground(&self) -> bool {
        self.has(FOREGROUND)
    }

    pub fn is_collision(&self) -> bool {
        self.has(COLLISION) && !self.has("nocollision nocollide nonsolid camera")
    }

    pub fn is_ground(&self) -> bool {
        self.has(GROUND)
    }

    pub fn is_platform(&self) -> bool {
        self.has(PLATFORM)
    }

    pub fn is_water(&self) -> bool {
        self.has(WATER)
    }

    /// Whether a field of this name says where an exit leads.
    pub fn is_level(&self) -> bool {
        self.has("level map scene room")
    }

    /// The role that an image of this name has. Art is named for its looks, so `iceEnd` and `boxCoin` say nothing.
    pub fn role_of_picture(&self) -> Option<Role> {
        let is_vague = |role: &Role| {
            matches!(role, Role::Sign | Role::Cover | Role::Ice | Role::Mover | Role::Exit | Role::OneWay)
        };
        self.role().filter(|role| !is_vague(role) && !self.has("box block tile"))
    }

    /// The role that it names, other than plain ground.
    pub fn role(&self) -> Option<Role> {
        ROLES.iter().find(|(_, list)| self.has(list)).map(|(role, _)| *role)
    }

    /// The same, with every word for ground as solid.
    pub fn role_or_ground(&self) -> Option<Role> {
        self.role().or_else(|| (self.is_collision() || self.is_ground() || self.is_platform()).then_some(Role::Solid))
    }
}

/// Of two marks on one thing, the one with the lower rank counts: a spike that also `collides` is a spike.
pub(super) fn rank(role: Role) -> usize {
    ROLES.iter().position(|(listed, _)| *listed == role).unwrap_or(ROLES.len() + usize::from(role != Role::Solid))
}

/// The most telling of the fields, as `name=value`, with the role that it marks.
pub(super) fn marked_by(fields: &Table<Value>) -> Option<(String, Role)> {
    let marks = fields.iter().filter_map(|(name, value)| {
        let text = match value {
            Value::Flag(flag) => flag.to_string(),
            Value::Whole(whole) => whole.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) | Value::Choice(text) if text.len() <= 40 => text.to_string(),
            _ => return None,
        };
        mark(name.rsplit('.').next().unwrap_or(name), &text).map(|role| (format!("{name}={text}"), role))
    });
    marks.min_by_key(|(_, role)| rank(*role))
}

fn mark(name: &str, value: &str) -> Option<Role> {
    let name = Words::of(name);
    match &*value.to_lowercase() {
        "false" | "no" | "0" if name.has("walkable passable") && !name.is_collision() => Some(Role::Solid),
        "false" | "no" | "0" | "none" if name.is_collision() => Some(Role::Scenery),
        "false" | "no" | "0" | "none" => None,
        // Early maps mark a tile with a property that has no value.
        "true" | "yes" | "1" | "" => name.role_or_ground().filter(|_| !value.is_empty() || name.0.len() == 1),
        "static" if name.has(KIND_FIELDS) => Some(Role::Solid),
        number if number.parse::<f64>().is_ok() => name.has("damage").then_some(Role::Spikes),
        _ if name.has(KIND_FIELDS) => {
            let value = Words::of(value);
            let is_one_way = name.is_collision() && value.has("top up platform");
            is_one_way.then_some(Role::OneWay).or(value.role_or_ground()).or(name.is_collision().then_some(Role::Solid))
        }
        _ => None,
    }
}

//! What a character or a thing can be seen doing, and which names of tags stand for it.

use crate::choice;

choice! {
    /// What a character or a thing can be doing. Each names a clip.
    #[derive(PartialOrd, Ord, serde::Deserialize)]
    pub enum Action {
        /// Standing, or at rest.
        Idle,
        /// Moving at an easy pace.
        Walk,
        /// Moving fast.
        Run,
        /// Rising.
        Jump,
        /// Coming down.
        Fall,
        /// Has just landed.
        Land,
        /// Rising from a jump in the air.
        DoubleJump,
        /// Sliding down a wall.
        WallSlide,
        /// Dashing.
        Dash,
        /// Rising from a monster's head.
        Stomp,
        /// Crouching in place.
        Duck,
        /// Moving while crouched.
        Crawl,
        /// On a ladder.
        Climb,
        /// Casting a spell.
        Cast,
        /// Of a monster that flies: moving through the air.
        Fly,
        /// Looking about for a lost target.
        Search,
        /// About to attack. Its clip is stretched over the wind-up.
        WindUp,
        /// Striking.
        Attack,
        /// Just hit.
        Hurt,
        /// Dying.
        Die,
        /// Has reached the exit.
        Win,
        /// Of a thing: on, open, lit, pressed, bouncing, being read or reached.
        Active,
        /// Of a heart: half lost.
        Half,
        /// Of a light: out. Of a heart: lost.
        Off,
    }
}

impl Action {
    /// The clips that can show it, the best first.
    pub fn with_stand_ins(self) -> impl Iterator<Item = Self> {
        use Action::{Duck, Fall, Idle, Jump, Run, Walk};
        let others: &[Self] = match self {
            Walk => &[Run],
            Run => &[Walk],
            Jump => &[Fall],
            Fall => &[Jump],
            Self::DoubleJump | Self::Stomp => &[Jump, Fall],
            Self::WallSlide => &[Fall, Jump],
            Self::Dash => &[Run, Walk],
            Self::Fly => &[Walk, Run],
            Self::Crawl => &[Duck],
            _ => &[],
        };
        [self].into_iter().chain(others.iter().copied()).chain([Idle])
    }

    /// Whether its clip holds its last frame, unless the clip says otherwise.
    pub fn plays_once(self) -> bool {
        matches!(self, Self::Jump | Self::Stomp | Self::Duck | Self::Hurt | Self::Die)
    }

    /// What artists call it, the likeliest first, in small letters with nothing between the words.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &["idle", "stand", "default", "rest", "closed", "shut", "full", "inactive", "loop", "off"],
            Self::Walk => &["walk", "move", "moving", "patrol"],
            Self::Run => &["run", "sprint", "chase"],
            Self::Jump => &["jump", "jumpup", "rise", "rising", "leap"],
            Self::Fall => &["fall", "jumpdown", "jumpfall", "descend"],
            Self::Land => &["land", "jumpland"],
            Self::DoubleJump => &["doublejump", "airjump", "flip", "somersault"],
            Self::WallSlide => &["wallslide", "wallcling", "wallgrab", "walljump", "wall", "cling"],
            Self::Dash => &["dash", "roll", "dodge"],
            Self::Stomp => &["stomp", "bounce"],
            Self::Duck => &["duck", "crouch", "crouchidle"],
            Self::Crawl => &["crawl", "crouchwalk", "duckwalk", "sneak"],
            Self::Climb => &["climb", "ladder"],
            Self::Cast => &["cast", "shoot", "throw", "spell", "fire", "attack"],
            Self::Fly => &["fly", "flap", "hover", "float"],
            Self::Search => &["search", "look", "alert"],
            Self::WindUp => &["windup", "charge", "charging", "anticipate", "prepare", "aim"],
            Self::Attack => &["attack", "strike", "bite", "slash", "shoot", "fire"],
            Self::Hurt => &["hurt", "hit", "damage", "ouch"],
            Self::Die => &["die", "death", "dead", "dying", "defeat"],
            Self::Win => &["win", "victory", "cheer", "celebrate"],
            Self::Active => &["active", "on", "open", "lit", "pressed", "down", "bounce", "activate", "spawn"],
            Self::Half => &["half"],
            Self::Off => &["off", "empty", "out", "unlit"],
        }
    }

    /// How well a tag or a file of that name, such as `Hero_wall-slide_right`, stands for it. Less is better.
    pub fn misfit(self, name: &str) -> Option<usize> {
        let words = words(name);
        let runs = |length| words.windows(length).map(<[String]>::concat);
        let rank = |action: Self, run: &str| action.names().iter().position(|name| is_form_of(run, name));
        let best = |length| runs(length).filter_map(|run| rank(self, &run)).min();
        // "wall jump" is no jump, and "crouch walk" no walk.
        let pairs = [Self::DoubleJump, Self::WallSlide, Self::Fall, Self::Land, Self::Crawl, Self::Duck, Self::WindUp];
        let is_a_pair = runs(2).any(|run| pairs.iter().any(|&other| rank(other, &run).is_some()));
        let rank = best(2).or(best(1).filter(|_| !is_a_pair))?;
        let faces_away = words.iter().any(|word| matches!(&**word, "left" | "l" | "back"));
        Some(rank * 100 + usize::from(faces_away) * 50 + words.len())
    }
}

/// Whether `word` is `stem`, or as "running" is to "run".
fn is_form_of(word: &str, stem: &str) -> bool {
    let doubled = |ending: &str| ending.strip_prefix(|c| stem.ends_with(c)) == Some("ing");
    word.strip_prefix(stem).is_some_and(|ending| matches!(ending, "" | "s" | "ing" | "ed") || doubled(ending))
}

/// The words of a name in small letters, parted at anything but a letter and before a capital.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        spaced.extend((letter.is_uppercase() && previous.is_lowercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        previous = letter;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

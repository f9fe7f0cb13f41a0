//! A game's materials with each form as a row of its own, to look up by glyph.

use std::{
    cell::RefCell,
    sync::{Arc, LazyLock},
};

use super::{Glyph, MaterialKind, Shape, declared::BUILT_IN};
use crate::{Name, schema::Table};

/// What one glyph stands for: a material in one of its forms.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// What stands for it in a level's rows.
    pub glyph: Glyph,
    /// What designers call it.
    pub name: Name,
    /// How this form meets a body.
    pub shape: Shape,
    /// Its key in the game's `materials`, which its forms share and which names its pictures in a theme. Air has none.
    pub family: Option<Name>,
    /// What the game declares of its family: its effects and its look.
    pub kind: Arc<MaterialKind>,
}

impl Material {
    /// Whether it is the declared material itself, and not one of its slopes or turns.
    pub fn is_plain_form(&self) -> bool {
        self.shape == self.kind.shape
    }
}

/// The materials that a game's levels may use. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Materials(Arc<[Material]>);

static DEFAULT: LazyLock<(Table<MaterialKind>, Materials)> = LazyLock::new(|| {
    let kinds = MaterialKind::built_in();
    let materials = Materials::of(&kinds, &kinds).0;
    (kinds, materials)
});

thread_local! {
    /// The last table of a game's own that was built. Panels and tools ask for the same one on every frame.
    static LATEST: RefCell<(Table<MaterialKind>, Materials)> = RefCell::new(DEFAULT.clone());
}

impl Materials {
    /// Reading a game refuses a material that has a [fault](Self::fault), so none is left out in practice.
    pub(crate) fn with(kinds: &Table<MaterialKind>) -> Self {
        if *kinds == DEFAULT.0 {
            return DEFAULT.1.clone();
        }
        LATEST.with_borrow_mut(|(known, materials)| {
            if known != kinds {
                (*known, *materials) = (kinds.clone(), Self::of(kinds, &DEFAULT.0).0);
            }
            materials.clone()
        })
    }

    /// The first of `kinds` that cannot be a material, and why.
    pub fn fault(kinds: &Table<MaterialKind>) -> Option<(Name, String)> {
        Self::of(kinds, &DEFAULT.0).1
    }

    fn of(kinds: &Table<MaterialKind>, built_in: &Table<MaterialKind>) -> (Self, Option<(Name, String)>) {
        let shape = Shape::Empty;
        let kind = Arc::new(MaterialKind { glyph: ".".into(), shape, ..MaterialKind::default() });
        let mut rows = vec![Material { glyph: Glyph::AIR, name: "Air".into(), shape, family: None, kind }];
        let mut fault = None;

        let first = BUILT_IN.iter().filter_map(|(name, shown, _)| {
            let (name, standard) = built_in.get_key_value(*name)?;
            Some((name, *shown, kinds.get(name).unwrap_or(standard)))
        });
        let own = kinds.iter().filter(|(name, _)| !built_in.contains_key(*name));
        for (name, shown, kind) in first.chain(own.map(|(name, kind)| (name, &**name, kind))) {
            let forms = kind.glyphs().and_then(|forms| match built_in.get(name) {
                Some(standard) if !standard.glyphs().is_ok_and(|fixed| forms.starts_with(&fixed)) => {
                    Err("a built-in material keeps its glyphs and its shape: declare one of your own".to_owned())
                }
                _ => Ok(forms),
            });
            let kind = Arc::new(kind.clone());
            let added = forms.and_then(|forms| {
                forms.into_iter().try_for_each(|(glyph, shape)| {
                    if let Some(other) = rows.iter().find(|other| other.glyph == glyph) {
                        return Err(format!("the glyph `{glyph}` already stands for {}", other.name.to_lowercase()));
                    }
                    let shown =
                        if shape == kind.shape { shown.into() } else { format!("{shown} {}", shape.form_name()) };
                    rows.push(Material {
                        glyph,
                        name: shown.into(),
                        shape,
                        family: Some(name.clone()),
                        kind: kind.clone(),
                    });
                    Ok(())
                })
            });
            fault = fault.or(added.err().map(|cause| (name.clone(), format!("the material {name:?}: {cause}"))));
        }
        (Self(rows.into()), fault)
    }

    /// The material that `glyph` stands for. This searches: a hot loop builds its own table from
    /// [`Materials::iter`] and [`Glyph::byte`].
    pub fn get(&self, glyph: Glyph) -> Option<&Material> {
        self.0.iter().find(|material| material.glyph == glyph)
    }

    /// The plain form of the material that the game declares as `family`.
    pub fn named(&self, family: &str) -> Option<&Material> {
        self.0.iter().find(|material| material.family.as_deref() == Some(family))
    }

    /// The glyph of the same material as `glyph` in another form, if it has that form.
    pub fn in_form(&self, glyph: Glyph, shape: Shape) -> Option<Glyph> {
        let family = &self.get(glyph)?.family;
        self.0.iter().find(|material| material.family == *family && material.shape == shape).map(|form| form.glyph)
    }

    /// Glyphs that stand for nothing yet, those that are easiest to tell apart first.
    pub fn free_glyphs(&self) -> impl Iterator<Item = Glyph> {
        let letters = ('A'..='Z').chain('a'..='z').chain('0'..='9');
        let characters = letters.chain(('!'..='~').filter(char::is_ascii_punctuation));
        characters.filter_map(|character| Glyph::try_from(character).ok()).filter(|glyph| self.get(*glyph).is_none())
    }

    /// All of them: air, the built-in ones, then the game's own, each followed by its other forms.
    pub fn iter(&self) -> impl Iterator<Item = &Material> {
        self.0.iter()
    }
}

//! The numbers and tables of figure and mesh files, which are refused where they stand if they are wrong.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use glam::{Vec2, Vec3};
use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor},
};

const LIMIT: f32 = 10_000.0;

/// A finite number of moderate size.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Number(pub f32);

impl TryFrom<f32> for Number {
    type Error = String;

    fn try_from(number: f32) -> Result<Self, String> {
        match number.abs() <= LIMIT {
            true => Ok(Self(number)),
            false => Err(format!("{number} is out of range: write a number from -{LIMIT} to {LIMIT}")),
        }
    }
}

pub(super) fn any<'de, D: Deserializer<'de>>(file: D) -> Result<f32, D::Error> {
    Ok(Number::deserialize(file)?.0)
}

pub(super) fn positive<'de, D: Deserializer<'de>>(file: D) -> Result<f32, D::Error> {
    above_zero(any(file)?)
}

fn above_zero<E: Error>(number: f32) -> Result<f32, E> {
    if number >= 0.001 { Ok(number) } else { Err(E::custom(format!("{number} is too small: write at least 0.001"))) }
}

pub(super) fn share<'de, D: Deserializer<'de>>(file: D) -> Result<f32, D::Error> {
    match any(file)? {
        share @ 0.0..=1.0 => Ok(share),
        other => Err(D::Error::custom(format!("{other} is out of range: write a number from 0 to 1"))),
    }
}

pub(super) fn pair<'de, D: Deserializer<'de>>(file: D) -> Result<Vec2, D::Error> {
    Ok(Vec2::from(<[Number; 2]>::deserialize(file)?.map(|number| number.0)))
}

pub(super) fn size<'de, D: Deserializer<'de>>(file: D) -> Result<Vec2, D::Error> {
    pair(file).and_then(|size| above_zero(size.min_element()).map(|_| size))
}

pub(super) fn corners<'de, D: Deserializer<'de>>(file: D) -> Result<[Vec2; 4], D::Error> {
    Ok(<[[Number; 2]; 4]>::deserialize(file)?.map(|[x, y]| Vec2::new(x.0, y.0)))
}

pub(super) fn triples<'de, D: Deserializer<'de>>(file: D) -> Result<Vec<Vec3>, D::Error> {
    Ok(Vec::<[Number; 3]>::deserialize(file)?.into_iter().map(|[x, y, z]| Vec3::new(x.0, y.0, z.0)).collect())
}

/// A map in which no key comes twice. serde's own would quietly keep only the last.
pub(super) fn table<'de, D, K, V>(file: D) -> Result<BTreeMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord + fmt::Debug,
    V: Deserialize<'de>,
{
    file.deserialize_map(Table(PhantomData))
}

struct Table<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de> + Ord + fmt::Debug, V: Deserialize<'de>> Visitor<'de> for Table<K, V> {
    type Value = BTreeMap<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut table = BTreeMap::new();
        while let Some(key) = entries.next_key()? {
            if table.contains_key(&key) {
                return Err(A::Error::custom(format!("`{key:?}` is given twice")));
            }
            table.insert(key, entries.next_value()?);
        }
        Ok(table)
    }
}

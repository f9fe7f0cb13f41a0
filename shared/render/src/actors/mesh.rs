//! Flat-shaded 3D meshes, turned and lit on the CPU into coloured triangles.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};
use ledge_format::{
    Colour, ReadError,
    text::{self, Step},
};
use ledge_project::{Asset, AssetFault};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::checked;
use crate::{hex, rgba};

const MAX_TRIANGLES: usize = 1024;

/// A mesh's file: x is to the right, y up and z towards the viewer, in tiles.
#[derive(Deserialize)]
#[serde(rename = "Mesh", deny_unknown_fields)]
struct MeshFile {
    /// Three for each triangle.
    #[serde(deserialize_with = "checked::triples")]
    positions: Vec<Vec3>,
    /// One for each triangle.
    #[serde(deserialize_with = "checked::triples")]
    normals: Vec<Vec3>,
    /// One for each triangle.
    colours: Vec<Colour>,
}

struct Face {
    corners: [Vec3; 3],
    normal: Vec3,
    colour: Vec4,
}

/// A small solid, such as the crystal pickup.
pub(super) struct Mesh(Vec<Face>);

impl Asset for Mesh {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        let source = text::decode(bytes)?;
        let MeshFile { positions, normals, colours } = text::read_serde(&source)?;
        let fault = |field, cause: String| AssetFault::from(ReadError::at_path(&source, &[Step::named(field)], cause));
        let (triangles, left_over) = positions.as_chunks::<3>();
        let count = triangles.len();
        if !left_over.is_empty() || !(1..=MAX_TRIANGLES).contains(&count) {
            let cause =
                format!("write three positions for each of 1 to {MAX_TRIANGLES} triangles, not {}", positions.len());
            return Err(fault("positions", cause));
        }
        for (field, found) in [("normals", normals.len()), ("colours", colours.len())] {
            if found != count {
                return Err(fault(field, format!("write one of the {field} for each triangle: {count}, not {found}")));
            }
        }
        let face = |((&corners, normal), colour): ((&[Vec3; 3], Vec3), Colour)| {
            let normal = normal.try_normalize().ok_or_else(|| fault("normals", "a normal has no length".into()))?;
            Ok(Face { corners, normal, colour: rgba(colour) })
        };
        triangles.iter().zip(normals).zip(colours).map(face).collect::<Result<_, _>>().map(Self)
    }
}

/// A triangle's corners about the mesh's centre, with y downwards, and the colour at each.
pub(super) type Facet = ([Vec2; 3], [Vec4; 3]);

impl Mesh {
    /// What shows of it when it has spun by `radians`, the farthest first.
    pub(super) fn project(&self, radians: f32) -> Vec<Facet> {
        let turn = Mat3::from_rotation_z(-0.14) * Mat3::from_rotation_x(0.22) * Mat3::from_rotation_y(radians);
        let key_light = Vec3::new(-0.5, 0.55, 0.67);
        let highlight = (key_light + Vec3::Z).normalize();
        let mut seen: Vec<_> = self.0.iter().filter(|face| (turn * face.normal).z > 0.0).collect();
        let depth = |face: &Face| (turn * face.corners.iter().sum::<Vec3>()).z;
        seen.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        let shade = |face: &Face| {
            let normal = turn * face.normal;
            let diffuse = 0.72 + 0.4 * normal.dot(key_light).max(0.0);
            let glint = 0.6 * normal.dot(highlight).max(0.0).powi(24);
            let colour = (face.colour.truncate() * diffuse + glint).min(Vec3::ONE).extend(face.colour.w);
            (face.corners.map(|corner| (turn * corner).xy() * Vec2::new(1.0, -1.0)), [colour; 3])
        };
        let facets: Vec<_> = seen.into_iter().map(shade).collect();
        [outline(&facets), facets].concat()
    }
}

/// A dark line about the silhouette, like that of the painted figures. It fades outwards, which
/// smooths the jagged edges of bare triangles.
fn outline(facets: &[Facet]) -> Vec<Facet> {
    const WIDTH: f32 = 0.06;
    const INK: Vec4 = hex(0x140f26);
    let edges = || facets.iter().flat_map(|&([a, b, c], _)| [(a, b), (b, c), (c, a)]);
    let key = |(a, b): (Vec2, Vec2)| ((a + b) * 4096.0).round().as_ivec2();
    let mut uses = FxHashMap::<_, u32>::default();
    edges().for_each(|edge| *uses.entry(key(edge)).or_default() += 1);
    let band = |(a, b): (Vec2, Vec2)| {
        let [far_a, far_b] = [a, b].map(|corner| corner + (corner * Vec2::new(2.0, 1.0)).normalize_or_zero() * WIDTH);
        let clear = INK.with_w(0.0);
        [([a, b, far_b], [INK, INK, clear]), ([a, far_b, far_a], [INK, clear, clear])]
    };
    edges().filter(|&edge| uses[&key(edge)] == 1).flat_map(band).collect()
}

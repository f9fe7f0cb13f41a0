//! The mesh of the crystal pickup: a six-sided gem with a point at each end.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec3, vec3};

use crate::output::Output;

const SIDES: usize = 6;

/// Corners and colour.
type Face = ([Vec3; 3], &'static str);

pub fn make(output: &Output) -> Result<()> {
    let ring = |side: usize, radius: f32, y: f32| {
        let (sine, cosine) = (side as f32 / SIDES as f32 * TAU).sin_cos();
        vec3(sine * radius, y, cosine * radius)
    };
    let mut faces = Vec::new();
    for side in 0..SIDES {
        let [high, next_high] = [side, side + 1].map(|side| ring(side, 0.26, 0.16));
        let [low, next_low] = [side, side + 1].map(|side| ring(side, 0.22, -0.1));
        let [crown, upper, lower, point] =
            [["#d8fcff", "#6ceaff", "#48d4ff", "#62c0ff"], ["#a0f2ff", "#3cd0fa", "#62b4ff", "#d08cff"]][side % 2];
        faces.push(([vec3(0.0, 0.38, 0.0), high, next_high], crown));
        faces.push(([high, low, next_high], upper));
        faces.push(([next_high, low, next_low], lower));
        faces.push(([low, vec3(0.0, -0.4, 0.0), next_low], point));
    }
    // Adding zero turns a negative zero into a plain one.
    let triple = |v: Vec3| format!("{:?}", <(f32, f32, f32)>::from((v * 1000.0).round() / 1000.0 + 0.0));
    let list = |line: &dyn Fn(&Face) -> String| {
        faces.iter().map(|face| format!("        {},\n", line(face))).collect::<String>()
    };
    let positions = list(&|(corners, _)| corners.map(triple).join(", "));
    let normals = list(&|&([a, b, c], _)| triple((b - a).cross(c - a).normalize()));
    let colours = list(&|(_, colour)| format!("{colour:?}"));
    let text = format!(
        "// One line of each list is one triangle. In tiles: x to the right, y up, z towards the viewer.\n\
         Mesh(\n    positions: [\n{positions}    ],\n    normals: [\n{normals}    ],\n    colours: [\n{colours}    ],\n)\n"
    );
    output.bytes("meshes/crystal.ron", text.as_bytes())
}

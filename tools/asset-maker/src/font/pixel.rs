//! The font and the hearts of a pixel-art game. Capitals are seven pixels high.

use anyhow::Result;
use glam::{IVec2, ivec2};
use image::{Rgba, RgbaImage};

use super::truetype::{self, Glyph, Metrics};
use crate::output::Output;

/// The file's units in a pixel, of which an em has eight.
const UNIT: i32 = 128;

/// Each character's rows from the top of the capitals down. A row may stop after its last `#`.
const LETTERS: &str = r##"
A .###. #...# #...# ##### #...# #...# #...#
B ####. #...# #...# ####. #...# #...# ####.
C .###. #...# # # # #...# .###.
D ####. #...# #...# #...# #...# #...# ####.
E #### # # ### # # ####
F #### # # ### # # #
G .###. #...# # #..## #...# #...# .####
H #...# #...# #...# ##### #...# #...# #...#
I ### .# .# .# .# .# ###
J ..## ...# ...# ...# ...# #..# .##
K #...# #..# #.# ## #.# #..# #...#
L # # # # # # ####
M #...# ##.## #.#.# #.#.# #...# #...# #...#
N #...# ##..# #.#.# #..## #...# #...# #...#
O .###. #...# #...# #...# #...# #...# .###.
P ####. #...# #...# ####. # # #
Q .###. #...# #...# #...# #.#.# #..# .##.#
R ####. #...# #...# ####. #..# #...# #...#
S .#### # # .### ....# ....# ####
T ##### ..# ..# ..# ..# ..# ..#
U #...# #...# #...# #...# #...# #...# .###.
V #...# #...# #...# #...# .#.# .#.# ..#
W #...# #...# #...# #.#.# #.#.# ##.## #...#
X #...# #...# .#.# ..# .#.# #...# #...#
Y #...# #...# .#.# ..# ..# ..# ..#
Z ##### ....# ...# ..# .# # #####
a . . .## ...# .### #..# .###
b # # ### #..# #..# #..# ###
c . . .### # # # .###
d ...# ...# .### #..# #..# #..# .###
e . . .## #..# #### # .###
f ..# .# ### .# .# .# .#
g . . .### #..# #..# #..# .### ...# .##
h # # ### #..# #..# #..# #..#
i # . # # # # #
ı . . .# .# .# .# .#.
j .# . .# .# .# .# .# .# #
k # # #..# #.# ## #.# #..#
l # # # # # # .#
m . . #### #.#.# #.#.# #.#.# #.#.#
n . . ### #..# #..# #..# #..#
o . . .## #..# #..# #..# .##
p . . ### #..# #..# #..# ### # #
q . . .### #..# #..# #..# .### ...# ...#
r . . #.# ## # # #
s . . .### # .## ...# ###
t .# .# ### .# .# .# ..#
u . . #..# #..# #..# #..# .###
v . . #...# #...# .#.# .#.# ..#
w . . #...# #.#.# #.#.# #.#.# .#.#
x . . #..# #..# .## #..# #..#
y . . #..# #..# #..# #..# .### ...# .##
z . . #### ...# .## # ####
0 .##. #..# #..# #..# #..# #..# .##
1 ..#. .## ..# ..# ..# ..# .###
2 .##. #..# ...# ..# .# # ####
3 ###. ...# ...# .## ...# ...# ###
4 #..# #..# #..# #### ...# ...# ...#
5 #### # ### ...# ...# #..# .##
6 .##. # ### #..# #..# #..# .##
7 #### ...# ...# ..# .# .# .#
8 .##. #..# #..# .## #..# #..# .##
9 .##. #..# #..# #..# .### ...# .##
! # # # # # . #
¡ . . # . # # # # #
" #.# #.#
“ #.# #.#
” #.# #.#
' # #
‘ # #
’ # #
` # .#
# . .#.# ##### .#.# ##### .#.#
$ ..# .#### #.# .### ..#.# #### ..#
% ##..# ##..# ...# ..# .# #..## #..##
& .## #..# #.# .# #.#.# #..# .##.#
( .# # # # # # .#
) # .# .# .# .# .# #
* . #.# .# #.#
+ . ..# ..# ##### ..# ..#
, . . . . . . .# #
- . . . ###
– . . . ####
— . . . ######
. . . . . . . #
… . . . . . . #.#.#
/ ..# ..# .# .# .# # #
\ # # .# .# .# ..# ..#
: . . # . . . #
; . . .# . . . .# #
< . ..# .# # .# ..#
> . # .# ..# .# #
= . . #### . ####
? .## #..# ...# ..# .# . .#
¿ . . ..# . ..# .# # #..# .##
@ .###. #...# #.### #.#.# #.### # .###
[ ## # # # # # ##
] ## .# .# .# .# .# ##
^ .# #.#
_ . . . . . . . ####
{ ..# .# .# # .# .# ..#
} # .# .# ..# .# .# #
| # # # # # # # #
~ . . .#.# #.#
× . . . #.# .# #.#
° .# #.# .#
ß .## #..# #.# #..# #..# #..# #.#
← . ..# .# ###### .# ..#
→ . ...# ....# ###### ....# ...#
↑ ..# .### #.#.# ..# ..# ..# ..#
↓ ..# ..# ..# ..# #.#.# .### ..#
"##;

/// A mark's rows, the letters that take it, and what they become.
const ACCENTS: [(&str, &str, &str); 8] = [
    (".# ..#", "AEIOUaeıou", "ÀÈÌÒÙàèìòù"),
    ("..# .#", "AEIOUYCNSZaeıouycnsz", "ÁÉÍÓÚÝĆŃŚŹáéíóúýćńśź"),
    (".# #.#", "AEIOUaeıou", "ÂÊÎÔÛâêîôû"),
    ("#.# .#", "CENRSZcenrsz", "ČĚŇŘŠŽčěňřšž"),
    (". #.#", "AEIOUaeıouy", "ÄËÏÖÜäëïöüÿ"),
    (".#.# #.#", "ANOano", "ÃÑÕãñõ"),
    (".## .##", "Aa", "Åå"),
    (". . . . . . . . . . ..# .#", "Cc", "Çç"),
];

/// Whole, half and lost. `o` is the outline, `#` is life and `+` its shine, and `-` is what is lost.
const HEARTS: [&str; 8] = [
    ".ooo.ooo..ooo.ooo..ooo.ooo.",
    "o###o###oo###o---oo---o---o",
    "o#+#####oo#+##---oo-------o",
    "o#######oo####---oo-------o",
    ".o#####o..o###--o..o-----o.",
    "..o###o....o##-o....o---o..",
    "...o#o......o#o......o-o...",
    "....o........o........o....",
];

/// The top-left corner of each pixel of a drawing whose top is at `top`, with y upwards.
fn pixels(rows: &str, top: i32) -> Vec<IVec2> {
    let row = |(row, y): (&str, i32)| row.match_indices('#').map(|(x, _)| ivec2(x as i32, top - y)).collect::<Vec<_>>();
    rows.split(' ').zip(0..).flat_map(row).collect()
}

fn width(rows: &str) -> i32 {
    rows.split(' ').map(str::len).max().unwrap_or(0) as i32
}

fn glyph(character: char, width: i32, pixels: Vec<IVec2>) -> Glyph {
    let square =
        |at: IVec2| [[0, 0], [1, 0], [1, -1], [0, -1]].map(|corner| ((at + IVec2::from(corner)) * UNIT, true)).into();
    Glyph { character, advance: (width + 1) * UNIT, contours: pixels.into_iter().map(square).collect() }
}

pub fn make(output: &Output) -> Result<()> {
    let drawn = LETTERS.lines().filter_map(|line| Some((line.chars().next()?, line.split_once(' ')?.1)));
    let letters: Vec<_> =
        drawn.chain([('\0', "#### #..# #..# #..# #..# #..# ####"), (' ', ".."), ('\u{a0}', "..")]).collect();
    let mut glyphs: Vec<_> =
        letters.iter().map(|&(character, rows)| glyph(character, width(rows), pixels(rows, 7))).collect();
    for (mark, bases, accented) in ACCENTS {
        for (base, character) in bases.chars().zip(accented.chars()) {
            let rows = letters.iter().find(|(known, _)| *known == base).map_or("", |(_, rows)| rows);
            let top = if base.is_uppercase() || character == 'ç' { 10 } else { 8 };
            let mark = pixels(mark, top).into_iter().map(|at| at + IVec2::X * ((width(rows) - 3) / 2));
            glyphs.push(glyph(character, width(rows), mark.chain(pixels(rows, 7)).collect()));
        }
    }
    glyphs.sort_by_key(|glyph| glyph.character);
    output.bytes(
        "fonts/pixel.ttf",
        &truetype::write(&glyphs, Metrics { em: 8 * UNIT, ascent: 10 * UNIT, descent: -2 * UNIT }),
    )?;

    let heart = |x: u32, y: u32| match HEARTS[y as usize].as_bytes()[x as usize] {
        b'o' => Rgba([0x20, 0x14, 0x20, 255]),
        b'#' => Rgba([0xe8, 0x38, 0x48, 255]),
        b'+' => Rgba([0xff, 0xd8, 0xd0, 255]),
        b'-' => Rgba([0x58, 0x48, 0x58, 255]),
        _ => Rgba([0; 4]),
    };
    output.image("things/hud/pixel-hearts.png", RgbaImage::from_fn(HEARTS[0].len() as u32, HEARTS.len() as u32, heart))
}

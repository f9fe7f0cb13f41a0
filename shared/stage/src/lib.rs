//! A world as the player meets it: input, camera, effects, HUD, overlays and sound.

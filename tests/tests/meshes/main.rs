//! The mesh layer and portal worlds.

mod errors;
mod order;
mod portals;
mod random;
mod reference;
mod stage;
mod textures;
mod watertight;

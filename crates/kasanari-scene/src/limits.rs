//! The sizes past which input is refused.

/// Bytes in one file, and in all of a scene's names.
pub const FILE_BYTES: u64 = 1 << 30;

/// Shapes in a scene. Each part of a body counts as one.
pub const SHAPES: usize = 10_000_000;

/// Corners in a scene.
pub const CORNERS: usize = 100_000_000;

/// Corners in the collision shapes of one tile.
pub const TILE_CORNERS: usize = 100_000;

/// Cells in all the tile layers of a map together, empty ones included.
pub const CELLS: usize = 100_000_000;

/// Levels of nesting in an XML file, and in a WKT or GeoJSON geometry.
pub const NESTING: usize = 128;

//! Exact 2D collision detection.

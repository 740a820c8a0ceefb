"""Everything that is drawn by code: ground, terrain, figures and glyphs."""

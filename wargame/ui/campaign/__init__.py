"""A campaign's screens. They draw what a `Course` displays, and know no rule."""

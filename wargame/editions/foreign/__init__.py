"""Another program's roster as a tree, and what every edition needs to turn one into a team."""

"""What every edition shares: state, dice, decisions, events, hooks, views and the turn controller."""

"""Learning the games: the reference, the explanations behind rules' names, and the guided first battles."""

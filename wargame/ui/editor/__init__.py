"""The battlefield editor, and the screen on which players take turns to place terrain."""

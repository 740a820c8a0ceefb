"""The referee, practice and the sandbox."""

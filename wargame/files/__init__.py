"""Everything on disk: installed content, saves and settings."""

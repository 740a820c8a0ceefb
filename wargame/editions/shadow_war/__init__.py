"""Shadow War: Armageddon."""

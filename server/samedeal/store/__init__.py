"""Every Redis key and command. Each write is safe to repeat, because a reply can be lost."""

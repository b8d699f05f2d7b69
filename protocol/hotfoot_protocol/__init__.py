"""Everything that crosses Hotfoot's borders: scenarios, intents, events, views and frames."""

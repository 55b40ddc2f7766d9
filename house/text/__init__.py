"""What people type and save: numbers, TOML and sheets."""

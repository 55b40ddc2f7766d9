"""What the report says: one module for each section."""

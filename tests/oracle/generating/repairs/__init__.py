"""Seeded edits that need a repair, each with the truth about which object belongs where."""
